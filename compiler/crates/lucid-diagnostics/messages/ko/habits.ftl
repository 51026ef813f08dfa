### Model-translated from `../en/habits.ftl`.

python-constant = Lucid에서는 `{$written}`{REUL($written)} `{$spelling}`{RO($spelling)} 씁니다
    .label = `{$spelling}`{RO($spelling)} 쓰세요

lambda = Lucid에는 `lambda`가 없습니다
    .help = 익명 함수는 `{$header}: ...`처럼 씁니다

tuple = Lucid에는 튜플이 없습니다
    .help = `({$fields})`처럼 필드에 이름을 붙이는 레코드를 쓰세요. 값의 타입이 하나라면 리스트 `[...]`를 쓰세요

tuple-after-in = Lucid에는 튜플이 없습니다
    .help = `in` 뒤에는 리스트 `[...]`를 쓰세요

tuple-after-percent = Lucid에는 튜플이 없고, 문자열의 `%`도 없습니다
    .help = `f"{"{"}name{"}"}: {"{"}total:.2f{"}"}"`처럼 f-문자열을 쓰세요

tuple-type = Lucid에는 튜플 타입이 없습니다
    .help = 레코드 타입은 `(x: int, y: str)`처럼 필드에 이름을 붙이고, 함수 타입은 `(int) -> str`처럼 화살표를 씁니다

variadic-tuple-type = Lucid에는 튜플 타입이 없습니다
    .help = 한 타입의 값 여러 개는 `{$list}`{RO($list)} 나타냅니다

tuple-pattern = Lucid에는 튜플 패턴이 없습니다
    .help = 레코드는 `(x=0, y=y)`처럼 필드로, 리스트는 `[a, b]`로, 여러 경우는 `a | b`로 맞추세요

except-tuple = `except`는 튜플이 아니라 클래스의 유니언을 받습니다
    .help = `except {$union}`{RO($union)} 쓰세요

global-statement = Lucid에는 `{$keyword}`{GA($keyword)} 없습니다. 함수 안의 대입은 언제나 지역 변수를 만듭니다
    .help = 공유할 상태는 객체에 두세요. 바깥에 `count = Cell(0)`, 안에 `count.value += 1`을 씁니다

loop-else = Lucid의 반복문에는 `else`가 없습니다
    .help = `if_broken:`은 반대의 경우, 곧 `break`로 반복이 끝났을 때 실행됩니다

import-star = Lucid에는 `import *`가 없습니다
    .help = `from math import pi, sqrt`처럼 필요한 이름을 적거나, 모듈 자체를 가져오세요

future-import = Lucid에는 `__future__` 모듈이 없습니다
    .help = 이 줄을 지우세요. 타입은 언제나 정의보다 앞에서 쓸 수 있습니다

adjacent-strings = Lucid는 나란히 놓인 문자열을 잇지 않습니다
    .help = 사이에 `+`를 넣거나, 빠진 `,`를 넣으세요

delete-item = Lucid의 `del`은 항목을 지우지 않습니다
    .help = `{$call}`{RO($call)} 쓰세요

keyword-rest-parameter = Lucid에는 `**kwargs`가 없습니다
    .help = `*, width: int = 80`처럼 키워드마다 기본값과 함께 선언하거나, `dict`를 받으세요

keyword-spread = 호출할 때 `**`로 딕셔너리를 펼칠 수 없습니다
    .help = `width=options["width"]`처럼 인자를 하나씩 이름으로 넘기세요

assert-without-parentheses = `assert`에는 괄호가 필요합니다
    .help = `assert(condition)` 또는 `assert(condition, message)`로 쓰세요

yield-expression = Lucid의 `yield`는 문장이어서 값이 없습니다
    .help = 따로 한 줄에 쓰세요. 제너레이터 안으로는 값을 보낼 수 없습니다

initialiser-method = Lucid에는 `def {$name}`{GA($name)} 없습니다
    .help = 클래스에 필드를 `name: Type`으로 선언하면 생성자가 차례대로 받습니다. 필드를 계산하려면 `factory __init__(cls, ...):`과 `return construct(...)`를 쓰세요

finaliser-method = Lucid에는 `__del__`이 없습니다. 객체가 해제될 때는 코드가 실행되지 않습니다
    .help = 자원은 `contextmanager def`에서 정리하고, 그것을 `with`에 쓰세요

enter-exit-method = Lucid의 `with`는 `{$name}`{REUL($name)} 호출하지 않습니다
    .help = `contextmanager def __cm__(self):` 하나를 쓰고, 블록이 실행될 자리에 `yield`를 두세요

attribute-hook = Lucid에는 `{$name}`{GA($name)} 없습니다. 클래스에는 선언한 멤버만 있습니다
    .help = `getter`나 `setter`로 멤버를 계산하거나, 값을 `dict`에 담으세요

delete-item-method = `del`이 항목을 지우지 않으므로 Lucid에는 `__delitem__`이 없습니다
    .help = 클래스에 `pop` 메서드를 두세요

reflected-method = Lucid에는 `{$name}` 같은 역방향 연산자가 없습니다
    .help = 클래스 바깥에 `dispatch def {$symbol}(left: A, right: B) -> R:`을 쓰세요

super-call = Lucid에서는 `super`를 호출하지 않습니다
    .help = `super.method(...)`로 쓰세요

keyword-decorator = Lucid에는 `@{$decorator}` 대신 키워드가 있습니다
    .help = 데코레이터를 지우고, 정의를 `{$keywords}`{RO($keywords)} 시작하세요

static-method = Lucid에는 `@staticmethod`가 없습니다
    .help = `classmethod {$name}(cls, ...)`로 쓰거나, 클래스 바깥의 함수로 만드세요

abstract-method = Lucid에는 `@abstractmethod`가 없습니다
    .help = 콜론과 본문을 빼세요. 본문이 없는 메서드는 하위 클래스가 반드시 제공해야 합니다

dataclass-decorator = Lucid에는 `@dataclass`가 없습니다
    .help = 지우세요. 모든 클래스는 필드로부터 생성자, `==`, 순서, `repr`을 얻습니다

annotated-attribute = 필드는 대입하는 곳이 아니라 클래스에서 선언합니다
    .help = 클래스 본문에 `name: Type`을 쓰고, 여기서는 타입 없이 대입하세요

untyped-field = `{$name}`에 타입이 필요합니다
    .help = 기본값이 있는 필드는 `{$name}: Type = ...`으로, 클래스가 공유하는 값은 `classvar {$name}: Type = ...`으로 쓰세요

class-keyword = Lucid에는 메타클래스가 없으므로 클래스는 `{$keyword}=` 같은 키워드를 받지 않습니다
    .help = 부모 클래스와 트레이트만 적으세요. 추상 기반 클래스의 역할은 `trait`가 합니다

callable-type = Lucid에는 `Callable`이 없습니다
    .help = 함수 타입은 `{$function}`{RO($function)} 씁니다

is-before-value = `is`는 타입을 검사하는데, 여기서는 뒤에 값이 옵니다
    .help = 같은 객체인지 비교하려면 `{$operator}`{REUL($operator)} 쓰세요

mapping-pattern = Lucid에는 딕셔너리 패턴이 없습니다
    .help = `case _ if "key" in table:`처럼 가드에서 키를 검사하거나, `case (x=0, y=y):`처럼 레코드를 맞추세요

except-star = Lucid에는 `except*`도 예외 그룹도 없습니다
    .help = 두 클래스 중 어느 쪽이든 잡으려면 `except A | B`로 쓰세요

foreign-spelling = Lucid에서는 `{$written}`{REUL($written)} `{$spelling}`{RO($spelling)} 씁니다
    .label = `{$spelling}`{RO($spelling)} 쓰세요

print-statement = `print`는 함수이므로 괄호가 필요합니다
    .help = `print(...)`로 쓰세요

assignment-as-condition = `=`는 대입이어서 조건이 될 수 없습니다
    .help = 비교하려면 `==`를, 대입한 뒤 검사하려면 `:=`를 쓰세요
