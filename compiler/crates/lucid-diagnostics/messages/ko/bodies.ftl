### Model-translated from `../en/bodies.ftl`.

gets-its-type-here = `{$name}`의 타입은 여기서 정해집니다

unknown-name = `{$name}`{GA($name)} 정의되어 있지 않습니다
    .label = 이 이름의 변수, 함수, 클래스, 모듈이 없습니다

unassigned = `{$name}`{REUL($name)} 대입하기 전에 읽습니다

assignment-is-local = `{$name}`에 대입하면 이 함수의 새 지역 변수가 됩니다. 함께 쓰는 상태는 `Cell(0)` 같은 객체에 담고 그 `value`에 대입하세요

maybe-unassigned = 여기서 `{$name}`에 값이 없을 수 있습니다
    .label = 대입하지 않고 여기에 이르는 경로가 있습니다
    .help = 모든 경로에서 대입하거나, 미리 처음 값을 주세요

read-after-delete = `{$name}`{REUL($name)} `del`로 끝낸 뒤에 읽습니다

conflicting-variables = 여기에 이르는 경로마다 `{$name}`의 타입이 다릅니다
    .help = 반복문이나 패턴이 이 이름을 다른 타입으로 다시 썼습니다. 한쪽에 다른 이름을 주세요

ambiguous-module-variable = 모듈이 `{$name}`{REUL($name)} 여러 타입으로 써서, 여기서 어느 것을 뜻하는지 알 수 없습니다
    .help = 쓰임마다 다른 이름을 주거나, 값을 인자로 넘기세요

final-assigned = `{$name}`{NEUN($name)} `final`이라서 다시 대입할 수 없습니다

redeclared = `{$name}`{NEUN($name)} 이미 `{$type}` 타입의 변수입니다
    .help = 변수는 한 번만 선언합니다. 다른 이름을 쓰거나, 타입 표기 없이 대입하세요

discard-read = `_`는 값을 버리는 자리라서 읽을 수 없습니다
    .help = 값에 이름을 붙이세요

not-a-value = `{$text}`{NEUN($text)} 값이 아닙니다

outside-loop = `{$keyword}`{GA($keyword)} 이 함수의 반복문 밖에 있습니다

return-outside-function = `return`이 함수 밖에 있습니다
    .help = 프로그램을 끝내려면 `sys.exit()`를 호출하세요

yield-outside-function = `yield`가 함수 밖에 있습니다

construct-outside-factory = `construct`는 팩토리 안에서만 쓸 수 있습니다
    .help = 다른 곳에서는 클래스를 호출하세요

super-outside-method = `super`는 메서드 안에서만 쓸 수 있습니다

missing-return = `{$name}`{GA($name)} `{$type}`{REUL($type)} 돌려주지 않고 끝에 이를 수 있습니다
    .help = 모든 경로에서 값을 돌려주거나, `-> {$type} | none`으로 값이 없는 경우를 허용하세요

misplaced-declaration = 클래스, 트레이트, `implement`, `type`은 모듈의 최상위에 둡니다

misplaced-skip = `skip`에는 값이 없습니다
    .help = 원소, 항목, 키워드 인자, `*rest`의 인자 하나를 대신하는 자리에만 씁니다

not-assignable = `{$name}`에는 대입할 수 없습니다
    .label = 변수도, 필드도, 세터도 아닙니다

generic-function-rebound = `{$name}`{NEUN($name)} 제네릭 함수라서 이 이름에 다른 것을 대입할 수 없습니다

type-mismatch = `{$expected}`{GA($expected)} 필요한데 `{$found}`{GA($found)} 왔습니다

variable-mismatch = `{$name}`의 타입은 `{$expected}`이므로 `{$found}`{REUL($found)} 담을 수 없습니다
    .label = 이것은 `{$found}`입니다

slot-mismatch = `{$name}`{NEUN($name)} `{$expected}`{REUL($expected)} 받는데 `{$found}`{GA($found)} 주어졌습니다
    .label = 이것은 `{$found}`입니다

argument-mismatch = `{$callee}`의 `{$name}`에는 `{$expected}`{GA($expected)} 와야 하는데 `{$found}`{GA($found)} 주어졌습니다
    .label = 이것은 `{$found}`입니다

result-mismatch = `{$name}`{NEUN($name)} `{$expected}`{REUL($expected)} 돌려주는데 이것은 `{$found}`입니다

literal-out-of-range = `{$text}`{NEUN($text)} `{$type}`에 들어가지 않습니다
    .label = `{$type}`의 범위는 {$least}부터 {$greatest}까지입니다

undeclared-result = `{$name}`{GA($name)} 값을 돌려주는데 결과 타입이 선언되어 있지 않습니다
    .help = 매개변수 뒤에 `-> {$type}`{REUL($type)} 적으세요

no-result-here = `->`가 없으면 `none`을 돌려줍니다

cannot-infer = `{$text}`에 무엇이 담기는지 알 수 없습니다
    .help = `items: list[int] = []`나 `counts: dict[str, int] = {"{:}"}`처럼 변수에 타입을 적으세요

needed-here = 여기서 그 타입이 필요합니다

unknown-variable-type = 여기서는 `{$name}`의 타입을 알 수 없습니다
    .help = 처음 대입하는 곳에 타입을 적으세요

lone-none = `{$name}`{NEUN($name)} `none`으로 시작하므로 타입 표기가 필요합니다
    .help = `{$name}: {$type} = none`으로 쓰세요

anonymous-parameter-type = `{$name}`의 타입을 알 수 없습니다
    .help = `def({$name}: int): ...`처럼 타입을 적으세요

function-needs-context = `{$text}`{NEUN($text)} 함수 타입이 기대되는 곳에서만 값으로 쓸 수 있습니다
    .label = 가능한 타입이 여럿입니다
    .help = `f: (str) -> int = ...`처럼 받는 쪽에 타입을 적으세요

no-member = `{$type}`에는 `{$name}` 멤버가 없습니다

alternative-lacks-member = 이것은 `{$type}`인데, `{$alternative}`에는 `{$name}` 멤버가 없습니다

no-operator = `{$left}`{WA($left)} `{$right}` 사이에는 `{$symbol}` 연산을 쓸 수 없습니다

no-unary-operator = `{$type}`에는 `{$symbol}` 연산을 쓸 수 없습니다

never-equal = `{$left}`{WA($left)} `{$right}`에는 공통된 값이 없어서 결코 같을 수 없습니다

no-equality = `{$type}`의 값은 `==`로 비교할 수 없습니다

no-identity = `{$type}`{NEUN($type)} 값이라서 같은 객체인지 따질 수 없습니다
    .help = `==`로 비교하세요

no-truth-value = `{$type}`에는 참거짓 값이 없습니다
    .label = 조건은 `bool`이어야 합니다

not-iterable = `{$type}`{NEUN($type)} 순회할 수 없습니다

not-unpackable = `{$type}`{NEUN($type)} 여러 대상으로 풀 수 없습니다
    .label = 여기에는 레코드나 이터러블이 필요합니다

not-a-dict = `**` 뒤에는 딕셔너리만 올 수 있는데 이것은 `{$type}`입니다

not-indexable = `{$type}`에는 인덱스를 쓸 수 없습니다

not-sliceable = `{$type}`에는 슬라이스를 쓸 수 없습니다

no-item-assignment = `{$type}`의 항목에는 대입할 수 없습니다

slice-among-indices = 슬라이스는 대괄호 안에 홀로 와야 합니다

several-indices = `{$type}`{NEUN($type)} 인덱스를 하나만 받습니다
    .help = 중첩된 컨테이너는 `grid[row][column]`으로, 레코드인 키는 `grid[(row=1, column=2)]`로 쓰세요

not-generic = `{$text}`{NEUN($text)} 제네릭이 아니므로 이 대괄호에는 값이 와야 합니다

unpack-count = 대상은 {$targets}개인데 값은 {$values}개입니다

record-field-assigned = 레코드의 `{$name}` 필드에는 대입할 수 없습니다
    .help = 새 레코드를 만들거나 클래스를 쓰세요

test-never-passes = `{$type}`{NEUN($type)} 결코 `{$target}`일 수 없어서 이 검사는 통과할 수 없습니다

test-open-arguments = `{$type}` 값이 `{$target}`인지는 검사할 수 없습니다
    .help = 검사에 타입 인자를 적는 것은 선언된 타입이 그것을 정해 줄 때뿐입니다. 나올 수 있는 타입들의 유니언으로 선언하세요

test-indistinct = 검사로는 `{$type}`{WA($type)} `{$target}`{REUL($target)} 구별할 수 없습니다

is-with-value = `is`는 타입을 검사하는데 `{$right}`{NEUN($right)} 값입니다
    .help = 같은 객체인지는 `{$left} === {$right}`, 값이 같은지는 `{$left} == {$right}`처럼 쓰세요

empty-set-for-dict = `{"{"}{"}"}`는 빈 집합인데 여기에는 딕셔너리가 필요합니다
    .help = 빈 딕셔너리는 `{"{"}:{"}"}`입니다

set-used-as-dict = `{$name}`{NEUN($name)} 집합인데 딕셔너리처럼 쓰였습니다
    .help = Lucid에서 `{"{"}{"}"}`는 빈 집합입니다. 빈 딕셔너리는 `{"{"}:{"}"}`입니다

empty-set-here = 여기서 집합이 만들어집니다

not-callable = `{$type}`{NEUN($type)} 호출할 수 없습니다

missing-argument = 이 `{$name}` 호출에는 `{$missing}`{GA($missing)} 빠져 있습니다

too-few-arguments = `{$name}`{GA($name)} 받는 인자는 {$expected}개인데 {$given}개가 주어졌습니다
    .help = 함수 값을 통한 호출에는 모든 인자를 주어야 합니다

too-many-arguments = `{$name}`{GA($name)} 받는 위치 인자는 {$expected}개인데 {$given}개가 주어졌습니다

skipped-required = `{$name}`에는 기본값이 없어서 건너뛸 수 없습니다

unknown-keyword = `{$name}`에는 `{$keyword}` 매개변수가 없습니다

argument-twice = `{$name}`에 `{$keyword}`{GA($keyword)} 두 번 주어졌습니다

positional-only = `{$name}`{NEUN($name)} `{$keyword}`{REUL($keyword)} 위치로만 받습니다

keyword-through-value = `{$name}`{NEUN($name)} 함수 값이라서 인자를 위치로 주어야 합니다

spread-into-fixed = `*`는 `*rest` 매개변수만 채울 수 있는데, `{$name}`의 이 자리는 그렇지 않습니다
    .help = 값을 하나씩 넘기세요

spread-in-partial-call = 인자를 비워 둔 호출에는 `*`나 `skip`을 쓸 수 없습니다
    .help = 대신 익명 함수를 쓰세요

no-overload = `{$name}`{NEUN($name)} `({$given})` 인자를 받을 수 없습니다

overload-forms = 받을 수 있는 것은 `{$forms}`입니다

anonymous-parameter-count = 매개변수가 {$expected}개인 함수가 필요한데 이 함수는 {$given}개입니다

anonymous-parameter-kind = 익명 함수의 매개변수는 위치로만 받고 기본값이 없습니다
    .help = 반복할 때마다 대상 변수가 새로 생기므로, 값을 붙잡아 두려고 기본값을 쓸 필요가 없습니다

generic-nested-default = 중첩 함수에서 타입 매개변수에 의존하는 기본값은 지원하지 않습니다
    .help = 함수를 최상위로 옮기세요

private-member = `{$name}`{NEUN($name)} `{$class}`의 비공개 멤버입니다
    .help = `_`로 시작하는 멤버는 그 클래스와 하위 클래스 안에서만 쓸 수 있습니다

final-field-assigned = `{$name}`{NEUN($name)} `{$class}`의 `final` 필드라서 생성할 때만 정할 수 있습니다
    .help = `{$class}.replace(object, {$name}=...)`로 값을 바꾼 복사본을 만드세요

no-getter = 여기서는 `{$name}`{REUL($name)} 읽을 수 없습니다
    .label = 필드도 게터도 아닙니다

no-setter = `{$name}`에는 게터만 있고 세터가 없어서 대입할 수 없습니다

trait-constructed = `{$name}`{NEUN($name)} 트레이트라서 생성할 수 없습니다
    .help = 이 트레이트가 있는 클래스를 생성하세요

sealed-constructed = `{$name}`{NEUN($name)} `sealed`라서 하위 클래스로만 생성할 수 있습니다

incomplete-constructed = `{$member}`에 본문이 없어서 `{$name}`{REUL($name)} 생성할 수 없습니다
    .help = `{$owner}`{NEUN($owner)} `{$member}`{REUL($member)} 하위 클래스가 채우도록 남겨 두었습니다

factory-not-inherited = `{$name}`{NEUN($name)} `{$owner}`의 팩토리이고, `{$class}`에 상속되지 않습니다
    .help = `{$class}`에 팩토리를 따로 만드세요

class-method-not-inherited = `{$name}`의 `cls`는 언제나 `{$owner}`이므로 `{$class}`에서는 호출할 수 없습니다
    .help = `{$class}`에 `override classmethod {$name}`{REUL($name)} 따로 만들거나, `{$owner}.{$name}`{REUL($name)} 호출하세요

needs-an-object = `{$name}`{NEUN($name)} 클래스가 아니라 각 `{$class}` 객체에 속합니다

needs-the-class = `{$name}`{NEUN($name)} 클래스에 속합니다
    .help = `{$class}.{$name}(...)`처럼 쓰세요

class-variable-through-object = `{$name}`{NEUN($name)} 클래스 전체가 함께 쓰므로 객체를 통해 대입할 수 없습니다
    .help = `{$class}.{$name}`에 대입하세요

nothing-inherited = `{$name}`의 본문을 가진 부모나 트레이트가 없습니다

replace-arguments = `replace`는 객체를 먼저 받고, 바꿀 것을 키워드로 받습니다
    .help = `{$class}.replace(object, field=value)`처럼 쓰세요

replace-open-subclass = 하위 클래스에 정해지지 않는 타입 매개변수가 있어서 `{$type}`{REUL($type)} 복사할 수 없습니다
    .help = 먼저 객체를 그 자신의 클래스로 좁히세요

no-case = `{$name}`에는 `({$classes})`에 맞는 경우가 없습니다
    .help = 그 경우를 추가하거나, 인자를 먼저 좁히세요

ambiguous-case = `{$name}`에는 `({$classes})`에 똑같이 구체적인 경우가 여럿 있습니다
    .help = 정확히 이 클래스들을 받는 경우를 추가하세요

case-applies = 이 경우가 해당됩니다

dispatch-argument-kind = `{$name}`{NEUN($name)} 디스패치 함수라서 인자를 하나씩 위치로 주어야 합니다

write-through-view = 읽기 전용인 `{$type}`{REUL($type)} 통해 값을 바꾸려 합니다

write-to-frozen = 절대 바뀌지 않는 `{$type}`{REUL($type)} 바꾸려 합니다
    .help = `copy.deepcopy(...)`가 바꿀 수 있는 복사본을 줍니다

method-through-view = `{$name}`{NEUN($name)} 객체를 바꿀 수 있어서 `{$type}`에는 호출할 수 없습니다

mark-read-only = 읽기만 한다면 `def {$name}(self: ~Self, ...)`로 선언하세요

thread-uses-mutable = 새 스레드가 `{$name}`{REUL($name)} 쓰는데, 그 `{$type}`{NEUN($type)} 바뀔 수 있습니다
    .label = 모듈 변수 또는 `classvar`
    .help = 인자로 넘겨 스레드가 사본을 받게 하거나, `freeze`하거나, `Mutex`나 `Channel`로 공유하세요

thread-uses-reassigned = 새 스레드가 `{$name}`{REUL($name)} 쓰는데, 여기에는 값이 두 번 이상 대입됩니다
    .label = 모듈 변수 또는 `classvar`
    .help = 값을 인자로 넘기거나 `Mutex`에 담으세요

mutex-of-mutable = `Mutex`에는 불변 값을 담는데 `{$type}`{NEUN($type)} 바뀔 수 있습니다
    .help = `freeze(...)`한 값을 담고, `with` 블록에서는 셀에 새 값을 대입하세요

thread-starts-here = 스레드는 여기서 시작합니다

method-needs-frozen = `{$name}`에는 동결된 객체가 필요한데 이것은 `{$type}`입니다
    .help = `freeze(...)`로 만들 수 있습니다

view-escapes = 이 `{$type}`에 담긴 것은 읽기 전용인데, `{$name}`{NEUN($name)} 그것을 바꿀 수 있는 값으로 다룹니다
    .help = `copy.deepcopy(...)`로 복사해서 넘기세요

missing-case = 이 `match`에는 `{$pattern}`에 맞는 경우가 없습니다
    .help = `case {$pattern}:` 절을 추가하세요

guards-do-not-cover = `if` 가드가 붙은 경우는 아무것도 다루지 않은 것으로 봅니다

unreachable-case = 이 경우에는 결코 이르지 못합니다
    .label = 여기에 맞는 값은 모두 위의 경우에 먼저 맞습니다

pattern-never-matches = `{$type}`의 어떤 값도 이 패턴의 모양이 아닙니다

too-many-subpatterns = `{$class}`의 필드는 {$count}개입니다

field-matched-twice = `{$name}` 필드를 두 번 맞춰 봅니다

bound-twice = 이 패턴은 `{$name}`에 값을 두 번 묶습니다

bound-in-one-alternative = 이 패턴에는 `{$name}`에 값을 묶지 않는 선택지가 있습니다

refutable-let = `{$pattern}`에 맞지 않는 `{$type}` 값이 있습니다
    .help = `match`를 쓰거나, 먼저 `is`로 값을 검사하세요

error-not-in-result = `?`는 `{$errors}`{REUL($errors)} 돌려줄 수 있는데 `{$name}`의 결과 타입은 이를 허용하지 않습니다
    .help = 결과를 `-> {$result}`{RO($result)} 선언하세요

nothing-to-propagate = `{$type}`에는 `?`가 돌려줄 오류 클래스가 없습니다
    .help = 오류 클래스는 `Exception`, 이름이 `Error`로 끝나는 클래스, 그리고 이들의 자손입니다

misplaced-propagation = `?`는 제너레이터, 컨텍스트 매니저, 익명 함수, 기본값 안에서 쓸 수 없습니다
    .help = 결과에 `match`를 쓰거나, 그 일을 이름 있는 함수로 옮기세요

not-raisable = `{$type}`{NEUN($type)} `Exception`이 아니라서 발생시키거나 잡을 수 없습니다

return-the-error = 대신 `return`으로 돌려주거나, 클래스가 `Exception`을 확장하게 하세요

match-the-error = 이런 오류는 값으로 돌려받습니다. 결과를 `is`나 `match`로 검사하세요

reraise-outside-handler = 홀로 쓴 `raise`는 `except` 블록 안에만 올 수 있습니다

generator-returns-value = `yield`가 있는 함수는 값을 돌려줄 수 없습니다
    .help = `return`만 쓰세요

manager-yield-count = 컨텍스트 매니저에는 반복문 밖에 `yield`가 정확히 하나 있어야 합니다

manager-swallows = 컨텍스트 매니저의 `yield`를 감싼 `except`는 `raise`로 끝나야 합니다
    .help = `with` 블록의 예외는 항상 밖으로 전달됩니다. `with` 바깥에서 잡으세요

not-a-manager = `{$type}`{NEUN($type)} `with`에 쓸 수 없습니다
    .help = `contextmanager def` 함수를 호출하거나, 클래스에 `contextmanager def __cm__(self)`를 만드세요

match-too-complex = 이 `match`는 검사할 조합이 너무 많습니다
    .help = 중첩된 `match` 문으로 나누세요

ignored-error = 이 결과는 `{$errors}`일 수 있는데 무시됩니다
    .help = 검사하거나, `?`로 넘기거나, `_ = ...`로 버리세요
