### Model-translated from `../en/hints.ftl`.

python-module = Lucid에는 `{$name}` 모듈이 없고, 필요하지도 않습니다
    .help = {$advice}

python-type-spelling = Lucid에는 `{$name}`{GA($name)} 없습니다
    .help = `{$spelling}`{RO($spelling)} 쓰세요

assigned-type = 변수에는 타입을 담을 수 없습니다
    .help = 타입에 다른 이름을 붙이려면 `type {$name} = ...`처럼 쓰세요

python-type = Lucid에는 `{$name}`{GA($name)} 없습니다
    .help = {$advice}

tuple-type-as-record = Lucid에는 튜플 타입이 없습니다
    .help = `{$record}`처럼 필드에 이름을 붙인 레코드를 쓰세요

python-built-in = Lucid에는 `{$name}`{GA($name)} 없습니다
    .help = {$advice}

module-not-imported = `{$name}` 모듈을 가져오지 않았습니다
    .help = 파일 맨 위에 `import {$name}`{REUL($name)} 넣으세요

hint-typing = 이 `import`를 지우세요. 타입은 `T | none`, `list[T]`, `(A) -> R`, `def f[T](...)`처럼 쓰고, `Iterable`, `Iterator`, `Sequence`, `Self`는 내장되어 있습니다

hint-dataclasses = `name: Type`처럼 필드를 적은 보통 `class`를 쓰세요. 생성자, `==`, 순서, `repr`은 필드에서 만들어집니다

hint-enum = `type Colour = "red" | "green"` 같은 리터럴 타입이나, 경우마다 하위 클래스를 둔 `sealed class`를 쓰세요

hint-abc = `trait`이나 클래스를 선언하세요. 본문이 없는 메서드는 이를 확장하는 클래스가 채워야 합니다

hint-contextlib = `contextmanager def`를 쓰고, 블록이 실행될 자리에 `yield`를 하나 두세요

hint-argument-parser = 인자마다 필드를 하나씩 둔 클래스를 선언하고 `argparse.parse[Options]()`를 호출하세요. 규칙은 `lucid doc argparse`에 있습니다

hint-needless-decorator = 지우세요. 다른 비교는 `__lt__`에서 나오고, 데코레이터를 붙인 함수는 키워드와 기본값을 그대로 가집니다

hint-lucid-doc = 이 모듈에 있는 것은 `lucid doc {$module}` 명령으로 볼 수 있습니다

hint-operator-module = `def(item): item.price`나 `def(a, b): a * b` 같은 익명 함수를 쓰세요

hint-any = `int | str` 같은 유니언이나 타입 매개변수, 또는 `is`와 `match`로 좁혀 쓰는 `object`를 쓰세요

hint-type-variable = 타입 매개변수는 `def first[T](...)`나 `class Box[T]:`처럼 이름 뒤에 선언합니다

hint-final = `final name = ...`으로, 필드라면 `final name: Type`으로 쓰세요

hint-class-variable = `classvar name: Type = ...`으로 쓰세요

hint-type-alias = 타입에 다른 이름을 붙이려면 `type Name = ...`을, 별개의 타입이 필요하면 클래스를 쓰세요

hint-class-as-value = 값으로 쓴 클래스는 그 생성자입니다. `make: (int) -> Shape`처럼 함수를 받으세요

hint-function-type = 함수 타입은 `(int, str) -> bool`처럼 받는 것과 돌려주는 것을 적습니다

hint-isinstance = 타입은 `value is int`나 `value is int | str`처럼 `is`로 검사하세요

hint-type-function = 타입은 `value is T`로 검사하거나, 여러 타입 중에서 `match`로 고르세요

hint-eval = 모든 코드는 실행 전에 검사됩니다. 텍스트에서 값을 읽으려면 `int.parse`, `float.parse`, `json.loads`를 쓰세요

hint-tuple-function = `(x=1, y=2)` 같은 레코드를 쓰세요. 바뀌지 않는 시퀀스나 키가 필요하면 `freeze(list(...))`를 쓰세요

hint-frozenset = `!{"{"}1, 2{"}"}`나 `freeze(set(...))`로 쓰세요. 타입은 `!set[T]`입니다

hint-reflection = 실행 중에는 이름을 찾아보지 않습니다. 멤버를 직접 쓰거나, `is`로 클래스를 검사하거나, 값을 `dict`에 담으세요

hint-stop-iteration = 이터레이터는 `__next__`에서 `Done()`을 돌려주어 끝나고, 제너레이터는 `return`으로 끝납니다. 끝났는지는 `item is Done`으로 검사하세요

hint-not-implemented = 연산자가 무엇을 받는지는 매개변수 타입으로 나타냅니다. 아직 만들지 않은 코드에는 `raise NotImplementedError()`를 쓰세요

hint-slice = 슬라이스는 `items[start:stop:step]`처럼 대괄호 안에 쓰세요

hint-property = `getter name(self) -> T:`와 `setter name(self, value: T):`를 쓰세요

hint-file-name = 컴파일된 프로그램 옆에는 소스 파일이 없습니다. 실행된 이름은 `sys.argv[0]`에 있습니다

hint-may-be-none = 값이 `none`일 수 있습니다. `is not none`이나 이른 `return`, `assert(...)`로 그 경우를 먼저 걸러 내세요

hint-may-be-done = 이터레이터는 다 떨어지면 `Done`을 줍니다. `is Done`으로 검사하거나 `next(it, default)`로 쓰세요

hint-may-be-error = 값이 오류일 수 있습니다. `is {$error}`{RO($error)} 검사하거나, 값 뒤에 `?`를 붙여 호출한 쪽으로 넘기세요

hint-narrow-union = `is {$type}`{NA($type)} `match`로 어느 쪽인지 먼저 알아내세요

hint-narrow-object = `object`는 무엇이든 될 수 있습니다. `is`나 `match`로 무엇인지 먼저 알아내세요

hint-write = `{$code}`{RO($code)} 쓰세요

hint-convert = `{$code}`{RO($code)} 변환하세요

hint-call-it = 이것은 함수입니다. 호출하려면 `{$value}()`처럼 쓰세요

hint-call-first = 여기 쓰인 것은 함수의 결과가 아니라 함수입니다. `(...)`를 붙여 호출하세요

hint-int-for-float = Lucid에서 `int`는 `float`이 아닙니다. `{$code}`{RO($code)} 쓰세요

hint-float-for-int = `int({$value})`나 `round({$value})`로 쓰세요. 나눈 결과가 `int`여야 하면 `//`를 쓰세요

hint-bool-as-number = Lucid에서 `bool`은 수가 아닙니다. `int({$value})`는 0이나 1을 줍니다

hint-int-for-bool = Lucid에서 수는 `bool`이 아닙니다. `true`나 `false`를 쓰거나 `!= 0`으로 비교하세요

hint-start-as-float = 첫 값 때문에 `{$name}`{NEUN($name)} `int`가 되었습니다. `{$value}`{RO($value)} 시작하거나, 정수로 두려면 `//`로 나누세요

hint-chars = `str`의 문자들을 차례로 쓰려면 `{$value}.chars`로 쓰세요

hint-convert-each = `{$code}`{RO($code)} 항목마다 변환하세요

hint-test-each = `any(n != 0 for n in numbers)`처럼 항목마다 무엇을 검사하는지 적으세요

hint-returns-none = `->`가 없는 함수는 `none`을 주고, 객체를 바꾸는 `sort`, `append` 등도 그렇습니다. 새 리스트는 `sorted(...)`가 줍니다

hint-empty-dict = Lucid에서 `{"{"}{"}"}`는 빈 집합입니다. 빈 딕셔너리는 `{"{"}:{"}"}`입니다

hint-not-a-literal = 여기에는 정해진 값만 올 수 있습니다. 변수를 선언할 때 그 타입을 적거나, 먼저 `==`로 비교하세요

hint-optional-type = `none`을 허용하는 타입은 `{$type} | none`처럼 적어야 합니다

hint-declare-error = 오류를 허용하는 타입은 `{$type} | {$error}`처럼 적어야 합니다

hint-record-fields = 레코드의 필드 이름은 타입의 일부입니다. 여기서는 `{$fields}` 필드가 필요합니다

hint-nominal-trait = 메서드가 있는 것만으로는 부족합니다. `class {$class}({$trait}):`로 선언하거나 `implement {$trait} for {$class}:`를 추가하세요

hint-invariant = `{$type}`{RO($type)} 다루면 맞지 않는 값이 저장될 수 있습니다. 읽기만 한다면 `{$view}`{REUL($view)} 받으세요

hint-stored-differently = 둘은 내용을 저장하는 방식이 다릅니다. 값을 만드는 곳에서 `{$type}`{RO($type)} 선언하거나, 내용을 새 값에 복사하세요

hint-freeze = `!` 값은 절대 바뀌지 않아야 하는데 이 값은 바뀔 수 있습니다. `freeze({$value})`가 동결된 복사본을 만듭니다

hint-view-as-mutable = 뷰는 다시 바꿀 수 있는 값이 되지 못합니다. 읽기만 한다면 `{$view}`{REUL($view)} 받고, 아니면 `copy.deepcopy(...)`로 복사하세요

hint-view-as-object = `object`는 뷰일 수 있는 값을 받지 않습니다. `~object`는 어떤 값이든 받습니다

hint-iterator-through-view = 항목을 꺼내면 이터레이터가 바뀌므로, 뷰를 통해서는 할 수 없습니다

hint-iter-read-only = 뷰를 순회하려면 클래스가 `def __iter__(self: ~Self)`로 선언해야 합니다

hint-bound-with-member = `{$parameter}`에는 바운드의 멤버만 있습니다. `{$name}`{GA($name)} 있는 클래스나 트레이트를 `[{$parameter}: Bound]`처럼 적으세요

hint-member-of-subclass = `{$name}`{NEUN($name)} `{$class}`에 있습니다. `is {$class}`{NA($class)} `match`로 먼저 검사하세요

hint-record-by-name = 레코드의 필드는 이름으로 읽거나 `{$fields} = ...`처럼 풀어서 받습니다

hint-indexed-set = 집합에는 키도 위치도 없습니다. `{"{"}{"}"}`로 만들었다면 Lucid에서 그것은 빈 집합이고, 빈 딕셔너리는 `{"{"}:{"}"}`입니다

hint-string-is-immutable = `str`은 바뀌지 않습니다. `text[:i] + piece + text[i + 1:]`처럼 새로 만드세요

hint-define-method = 클래스에 `{$name}` 메서드가 있어야 이렇게 쓸 수 있습니다

hint-f-string = Lucid에서 서식은 `f"hello {"{"}name{"}"}"`이나 `f"{"{"}price:.2f{"}"}"`처럼 f-문자열로만 만듭니다

hint-generator-only-yields = 제너레이터는 `for`나 `next(...)`에 값을 줄 뿐이고, 안으로 아무것도 보낼 수 없습니다

hint-test = `{$test}`처럼 무엇을 검사하는지 적으세요

hint-fallback = `or`는 피연산자 중 하나가 아니라 `bool`을 줍니다. `{$code}`처럼 고르세요

hint-items-or-enumerate = 딕셔너리의 키와 값은 `table.items()`를, 위치와 항목은 `enumerate(items)`를 순회하세요

hint-split-or-chars = `str`의 단어들은 `text.split()`, 문자들은 `text.chars`입니다

hint-let = 객체는 `let {$class}(a, b) = ...`처럼 풉니다

hint-declare-field = 클래스에는 선언한 필드만 있습니다. 본문에 `{$name}: Type`을 추가하세요

hint-not-a-method = `{$name}`{NEUN($name)} 메서드가 아니라 값입니다. 괄호 없이 읽으세요

hint-hides-built-in = 이 변수가 내장된 `{$name}`{REUL($name)} 가립니다. 다른 이름을 주세요

hint-order-by-key = 이 값들은 `<`로 순서를 매길 수 없습니다. `key=def(item): ...`처럼 무엇을 비교할지 알려 주세요

hint-ordering = 모든 필드에 순서가 있고 클래스가 `without Ord`가 아니면 객체는 필드 순으로 비교됩니다. 그렇지 않으면 `__lt__`를 정의하세요

hint-define-operator = `dispatch def {$symbol}(a: {$left}, b: {$right}) -> ...:`처럼 이 순서의 피연산자에 대해 정의하세요

hint-concatenate = `+`는 `str`끼리만 잇습니다. `str(value)`나 `f"total: {"{"}value{"}"}"` 같은 f-문자열을 쓰세요

hint-text-as-number = 텍스트는 수가 아닙니다. `int(text)`나 `float(text)`로 수를 읽으세요

hint-join-lists = `+`는 타입이 같은 리스트끼리 잇습니다. `[*first, *second]`는 타입이 달라도 됩니다

hint-add-to-list = `+`는 두 리스트를 잇습니다. 항목 하나는 `append`로, 이터러블 전체는 `extend`로 추가하세요

hint-mixed-machine-numbers = 머신 수는 직접 변환해야 합니다. `{$type}(...)`나 `int(...)`로 양쪽의 타입을 맞추세요

hint-only-none = `none`만으로 시작한 것에는 다른 값을 담을 수 없습니다. 만드는 곳에서 항목의 타입을 `{$type} | none`으로 적으세요

hint-no-infinite-int = 무한대는 `float`입니다. `float(...)`로 변환하거나, 정수로 두려면 `{$name}: int | none = none`으로 선언하세요

hint-library-modules = 라이브러리에 있는 모듈: `{$names}`

hint-holds-no-equality = `{$type}`에 `{$part}` 값이 들어 있습니다. 클래스에 `__eq__`를 정의하거나, 동일성으로 비교하려면 `without Eq`로 선언하세요

hint-test-a-variable = 검사는 이름과 필드만 좁힙니다. `item = {$text}`처럼 변수에 담은 뒤 `item`을 검사하고 쓰세요

tested-here = 이 검사로는 타입이 좁혀지지 않습니다
