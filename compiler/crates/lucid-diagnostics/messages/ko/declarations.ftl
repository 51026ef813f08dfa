### Model-translated from `../en/declarations.ftl`.

did-you-mean = 혹시 `{$name}`인가요?

declared-here = `{$name}`{NEUN($name)} 여기에 선언되어 있습니다

first-defined-here = 처음 정의된 곳

defined-twice = `{$name}`{GA($name)} 두 번 정의되었습니다
    .label = 여기서 다시 정의됩니다

use-dispatch = 한 이름에 여러 경우를 두려면 각각을 `dispatch def`로 쓰세요

no-such-module = `{$name}` 모듈이 없습니다
    .label = 프로그램의 파일에도 표준 라이브러리에도 없습니다

unknown-module-member = `{$module}` 모듈에는 `{$name}`{GA($name)} 없습니다
    .label = `{$module}`에 정의되어 있지 않습니다

private-to-module = `{$name}`{NEUN($name)} `{$module}` 모듈의 비공개 이름입니다
    .help = `_`로 시작하는 최상위 이름은 그 파일 안에서만 쓸 수 있습니다

unknown-type = `{$name}` 타입이 없습니다
    .label = 클래스도, 트레이트도, 별칭도, 타입 매개변수도 아닙니다

declare-type-parameter = 타입 매개변수는 `def f[{$name}](...)`나 `class C[{$name}]:`처럼 이름 뒤에 선언합니다

bare-name-is-a-type = `is`나 `case` 뒤에 홀로 온 이름은 타입입니다. 값은 `==`로 비교하고, 아무 값에나 이름을 붙이려면 `case _ as {$name}:`처럼 쓰세요

not-a-type = `{$text}`{NEUN($text)} 타입이 아닙니다
    .label = 여기에는 타입이 와야 합니다

compare-values-instead = `is`와 `case`는 타입을 검사합니다. 값은 `==`로, 같은 객체인지는 `===`로 비교하세요

quoted-type = `{$text}` 타입은 따옴표 없이 씁니다
    .label = 따옴표를 쓰면 문자열 하나의 타입이 됩니다
    .help = 클래스 이름은 그 정의보다 앞에서도, 정의 안에서도 쓸 수 있습니다

invalid-literal-type = 리터럴 타입이 될 수 있는 것은 `str`, `int`, `bool`뿐입니다
    .help = `float`이나 `bytes`처럼 값의 클래스를 쓰세요

missing-type-arguments = `{$name}`에는 타입 인자가 필요합니다
    .help = `{$name}[{$example}]`처럼 무엇을 담는지 적으세요

type-argument-count = `{$name}`{GA($name)} 받는 타입 인자는 {$expected}개인데 {$given}개가 주어졌습니다

unmet-bound = `{$type}`{NEUN($type)} 바운드 `{$bound}`{REUL($bound)} 만족하지 않습니다
    .label = 여기에는 `{$bound}`{GA($bound)} 필요합니다

not-json-shaped = 여기서 `{$type}`{NEUN($type)} JSON으로 나타낼 수 없습니다
    .help = JSON에는 `none`, `bool`, 수, `str`과 이들의 리스트, 레코드, 딕셔너리만 담을 수 있고 컨테이너는 키가 될 수 없습니다. `sorted(...)`, `str(...)`, 필드를 담은 딕셔너리 등으로 먼저 바꾸세요

not-a-class-of-options = `argparse.parse`는 직접 선언한 클래스를 채우는데, `{$type}`{NEUN($type)} 만들 수 없습니다
    .help = 인자마다 필드가 하나씩 있고 타입 매개변수나 본문 없는 멤버는 없는 클래스를 선언하세요

not-an-option = 필드 `{$name}`의 타입이 `{$type}`이어서 명령줄로 값을 줄 수 없습니다
    .help = 필드는 `bool`이거나, `int`, `float`, `str`, `Path`, 리터럴의 선택지 또는 그 가운데 하나의 리스트여야 합니다. 어느 것이든 `none`을 허용해도 됩니다

lacks-special-method = `{$type}`에는 `{$method}`{GA($method)} 없어서 여기에 쓸 수 없습니다

bound-stated-here = 바운드는 여기에 적혀 있습니다

bound-may-write = `{$bound}`{NEUN($bound)} 객체를 바꿀 수 있어서 뷰로는 만족할 수 없습니다. 메서드에 `self: ~Self`를 적거나, 바꿀 수 있는 객체를 넘기세요

add-bound = `[{$parameter}: {$bound}]`처럼 타입 매개변수에 바운드를 주세요

invalid-bound = `{$type}`{NEUN($type)} 바운드가 될 수 없습니다
    .help = 바운드는 클래스, 트레이트, `!Hashable`, 또는 이들을 `&`로 이은 것입니다

mutable-key = `{$type}`{NEUN($type)} 바뀔 수 있어서 키나 집합의 원소가 될 수 없습니다
    .help = `freeze(...)`가 돌려주는 `{$frozen}`{REUL($frozen)} 쓰세요

unhashable-key = `{$type}`{NEUN($type)} 해시할 수 없어서 키나 집합의 원소가 될 수 없습니다

define-hash = `__eq__`를 정의한 클래스는 `__hash__`도 직접 정의해야 합니다

alias-contains-itself = `{$name}` 타입이 자기 자신을 곧바로 포함합니다
    .help = 별칭은 컨테이너, 클래스의 타입 인자, 함수 타입 안에서만 자신을 가리킬 수 있습니다

endless-instantiation = 이 제네릭 코드에는 새 타입이 끝없이 필요합니다
    .label = `{$parameter}`{GA($parameter)} 여기서 `{$type}`{RO($type)} 되돌아오며 매번 커집니다
    .help = 재귀할 때 타입 인자를 그대로 두고, 중첩된 데이터에는 재귀 별칭을 쓰세요

alias-grows = `{$name}` 타입이 점점 커지는 타입 인자로 자신을 가리킵니다
    .help = 타입 매개변수를 그대로 넘기세요

out-parameter-taken = `{$name}`{NEUN($name)} `out`으로 선언되었는데 이 멤버는 그 값을 받습니다
    .help = 필드를 `final`로 만들거나 `out`을 지우세요

in-parameter-given = `{$name}`{NEUN($name)} `in`으로 선언되었는데 이 멤버는 그 값을 내줍니다
    .help = `in`을 지우면 변성이 추론됩니다

variance-on-function = 함수의 타입 매개변수에는 `in`이나 `out`을 붙일 수 없습니다
    .help = 변성은 클래스와 트레이트의 매개변수에만 있습니다

iterator-of-done = `Iterator`의 원소 타입에는 `Done`이 들어갈 수 없습니다
    .help = `Done`은 `__next__`가 끝을 알리는 값입니다. 원소 타입에서 빼세요

test-by-view = 검사로는 뷰를 구별할 수 없습니다
    .label = `~`와 `!`는 실행 중에는 존재하지 않습니다
    .help = 클래스만 검사하세요. 값의 뷰는 그대로 유지됩니다

unannotated-parameter = 매개변수 `{$name}`에 타입이 필요합니다
    .help = `{$name}: int`처럼 이름 뒤에 적으세요

missing-body = `{$name}`에 본문이 없습니다
    .help = 하위 클래스가 채우도록 비워 둘 수 있는 것은 메서드, 게터, 세터뿐입니다

generator-result = `{$name}`에는 `yield`가 있으므로 `Iterator`를 반환합니다
    .help = `-> Iterator[{$element}]`처럼 내놓는 값의 타입을 적으세요

unsupported-decorator = 데코레이터는 제네릭이 아닌 보통 함수에만 붙일 수 있습니다
    .help = 할 일을 보통 함수로 옮겨 데코레이터를 붙이고, 여기서는 그 함수를 호출하세요

invalid-base = `{$type}`{NEUN($type)} 상속할 수 없습니다
    .label = 클래스도 트레이트도 아닙니다

inheritance-cycle = `{$name}`{GA($name)} 자기 자신의 조상이 됩니다

repeated-base = 트레이트 `{$name}`{GA($name)} 두 번 추가되었습니다

trait-twice = `{$name}`{GA($name)} `{$first}`이면서 `{$second}`도 됩니다
    .help = 클래스는 각 트레이트를 한 가지 타입 인자로만 가집니다

trait-extends-class = 트레이트 `{$trait}`{NEUN($trait)} 클래스 `{$class}`{REUL($class)} 상속할 수 없습니다
    .help = 트레이트는 트레이트만 상속합니다

two-parents = `{$name}`의 부모 클래스가 `{$first}`{WA($first)} `{$second}`, 둘입니다
    .label = 두 번째 부모
    .help = 부모 클래스는 하나뿐이고 트레이트는 여럿일 수 있습니다. `{$second}`{REUL($second)} `trait`로 선언하세요

extends-final = `{$name}`{NEUN($name)} `final`이어서 상속할 수 없습니다
    .help = 대신 `{$name}`{REUL($name)} 필드에 담으세요

extends-sealed = `{$name}`{NEUN($name)} `sealed`여서 직계 하위 클래스가 같은 파일에 있어야 합니다

invalid-without = 클래스에 `without {$name}`{REUL($name)} 붙일 수 없습니다
    .help = `without`에는 `Eq`, `Ord`, `Hashable`이 올 수 있습니다

field-redeclared = 필드 `{$name}`{NEUN($name)} 이미 `{$owner}`에 선언되어 있습니다
    .help = 하위 클래스는 부모의 필드를 물려받습니다. 이 줄을 지우세요

trait-stores-value = 트레이트는 `{$name}`의 값을 저장할 수 없습니다
    .help = `{$name}`{NEUN($name)} 각 클래스가 선언하게 두거나, `getter`로 값을 주세요

static-in-trait = 트레이트에는 팩토리나 클래스 메서드를 둘 수 없습니다
    .help = `{$name}`{REUL($name)} 각 클래스에 선언하거나 모듈의 함수로 만드세요

missing-receiver = `{$name}`의 첫 매개변수는 `{$receiver}`여야 합니다
    .help = `{$name}({$receiver}, ...)`처럼 쓰세요

invalid-receiver-type = `self`의 타입은 그 클래스 자신입니다
    .help = 타입을 생략하거나, 읽기만 하는 메서드라면 `self: ~Self`로 쓰세요

missing-override = `{$name}`{NEUN($name)} `{$owner}`의 멤버를 대체하므로 `override`가 필요합니다
    .help = 선언 맨 앞에 `override`를 쓰세요

nothing-to-override = `{$name}`에 `override`가 붙어 있지만 부모나 트레이트에는 그런 멤버가 없습니다

incompatible-member = `{$name}`{NEUN($name)} `{$owner}.{$name}`{REUL($name)} 대신할 수 없습니다: {$reason}

reason-final = 그 멤버는 `final`입니다

reason-must-be-writable = 필드가 `final`이 아니라 쓰기 가능해야 합니다

reason-type = 타입이 `{$type}`{WA($type)} 같아야 합니다

reason-stored = 필드와 `classvar`는 대체할 수 없습니다

reason-property = 필드나 게터, 세터여야 합니다

reason-method = 메서드여야 합니다

reason-class-method = 클래스 메서드여야 합니다

reason-generic = 자체 타입 매개변수가 있는 메서드는 재정의하지도, 재정의되지도 못합니다

reason-read-only = `self: ~Self`를 유지해야 합니다

reason-parameter-count = `self` 외의 매개변수가 {$count}개여야 합니다

reason-parameter-name = 매개변수 `{$name}`{REUL($name)} 같은 이름으로 같은 자리에 두어야 합니다

reason-parameter-type = 매개변수 `{$name}`의 타입이 `{$type}`{WA($type)} 같아야 합니다

reason-default = 매개변수 `{$name}`의 기본값 `{$default}`{REUL($default)} 유지해야 합니다

reason-no-default = 매개변수 `{$name}`에 기본값이 없어야 합니다

reason-result = `{$type}`{NA($type)} 그보다 좁은 타입을 반환해야 합니다

conflicting-defaults = `{$first}`{WA($first)} `{$second}` 모두에 `{$name}`의 기본 구현이 있습니다
    .help = 이 클래스에서 `{$name}`{REUL($name)} 재정의하세요. 그 안에서 `{$first}.{$name}(self)`로 하나를 고를 수 있습니다

bodyless-generic-method = `{$name}`에는 자체 타입 매개변수가 있으므로 본문이 필요합니다
    .help = 이런 메서드는 재정의할 수 없습니다. 타입 매개변수를 클래스나 트레이트로 옮기세요

special-method-signature = `{$name}`{NEUN($name)} `{$name}{$signature}` 꼴로 선언해야 합니다
    .label = 언어가 이 타입들을 전제로 호출합니다

getter-shape = 게터 `{$name}`{NEUN($name)} `self`만 받습니다
    .help = `getter {$name}(self) -> T`로 쓰거나, `def`를 써서 메서드로 만드세요

setter-shape = 세터 `{$name}`{NEUN($name)} `self`와 값 하나를 받습니다
    .help = `setter {$name}(self, value: T)`로 쓰세요

trait-is-only-a-bound = `{$name}`{NEUN($name)} 다른 `Self`를 받는 메서드가 있어서 바운드로만 쓸 수 있습니다
    .label = 이 타입의 두 값은 클래스가 서로 다를 수 있습니다
    .help = `[T: {$name}]`처럼 타입 매개변수를 쓰세요

implement-needs-trait = `{$type}`{NEUN($type)} 트레이트가 아니어서 구현할 수 없습니다

implement-needs-class = `{$type}`에는 트레이트를 구현할 수 없습니다
    .help = 클래스 하나를 적으세요. 제네릭 클래스는 `Box[T]`처럼 매개변수마다 새 이름을 줍니다

implement-foreign = `{$trait}`도 `{$class}`도 이 프로젝트의 것이 아닙니다
    .help = `implement`에는 직접 만든 트레이트나 클래스가 필요합니다

implement-incomplete = 이 `implement`에는 `{$trait}`{GA($trait)} 요구하는 `{$name}`{GA($name)} 없습니다

misplaced-dispatch = `dispatch def`는 모듈의 최상위에 둡니다
    .help = 그곳으로 옮기고 모든 매개변수에 타입을 적으세요

case-parameter = 디스패치 경우의 매개변수는 위치로 받으며 기본값이 없습니다
    .help = 인자의 개수마다 경우를 하나씩 쓰세요

operator-operand-count = 이 연산자의 경우는 피연산자 {$count}개를 받습니다

case-by-value = 디스패치의 경우는 값이 아니라 클래스로 고릅니다
    .help = 여기서는 클래스를 받고, 본문에서 값을 `match`하세요

indistinct-cases = `{$name}`의 두 경우가 같은 클래스들을 받습니다
    .help = 경우는 클래스나 인자의 개수로 구별되며, 뷰나 타입 인자로는 구별되지 않습니다

other-case-here = 다른 경우

case-without-own-class = `{$name}`에 더하는 경우에는 이 모듈의 클래스가 나와야 합니다
    .help = 다른 이름의 함수를 쓰거나 값을 클래스로 감싸세요

case-result = 이 경우는 `{$result}`{REUL($result)} 반환하지만, `{$wanted}`{REUL($wanted)} 반환하는 경우를 세분합니다
    .help = 다른 모듈의 호출은 `{$wanted}`{REUL($wanted)} 기대합니다. 그 타입이나 더 좁은 타입을 반환하세요

type-too-large = 별칭을 모두 풀면 이 타입의 구성 요소가 {$limit}개를 넘습니다
    .help = 그 일부를 클래스로 선언하세요

too-many-ancestors = `{$name}`의 조상인 클래스와 트레이트가 {$limit}개를 넘습니다
