### Model-translated from `../en/syntax.ftl`.

unexpected-token = {$wanted}{GA($wanted)} 와야 하는데 {$found}{GA($found)} 나왔습니다
    .label = {$wanted}{GA($wanted)} 와야 합니다

token = `{$text}`

comma-or-token = `,` 또는 `{$text}`

end-of-line = 줄의 끝

a-name = 이름

a-number = 숫자

a-string = 문자열

a-type = 타입

a-pattern = 패턴

an-expression = 식

a-definition = 데코레이터를 붙일 함수나 클래스

a-conversion = `s`, `r`, `a` 중 하나

a-named-field = 이름 있는 필드(`name{$separator}...`) 하나

write-instead = `{$text}`{RO($text)} 쓰세요

assert-arguments = `assert`는 조건 하나와, 필요하면 메시지 하나를 받습니다

chained-type-test = `is`는 비교와 이어 쓸 수 없습니다
    .help = 타입 검사를 괄호로 묶거나, 두 검사를 `and`로 이으세요

generator-among-arguments = 제너레이터 식은 유일한 인자가 아니면 따로 괄호가 필요합니다

comprehension-among-elements = 컴프리헨션은 괄호 안에 혼자 있어야 합니다
    .help = 한 번에 여러 값을 내려면 레코드를 쓰세요: `(x=a, y=b) for ...`

spread-in-comprehension = 컴프리헨션의 결과는 펼칠 수 없습니다
    .help = 그것을 도는 `for`를 하나 더 붙이세요

anonymous-result-type = 익명 함수에는 결과 타입을 적지 않습니다
    .help = 결과 타입은 기대되는 타입이고, 그것이 없으면 본문의 타입입니다

named-function-type-parameters = 함수 타입의 매개변수에는 이름이 없습니다
    .help = `(int, str) -> bool`처럼 타입만 쓰세요

let-without-pattern = `let`은 `let Point(x, y) = p`처럼 패턴을 받습니다
    .help = 변수에는 키워드가 필요 없습니다. `name = value`로 쓰세요

stray-character = 문자 `{$character}`({$code}){NEUN($code)} 문자열이나 주석 바깥에서 쓸 수 없습니다

unusual-space = 이것은 보통 공백이 아니라 특수 공백 {$code}입니다
    .help = 붙여 넣은 텍스트에 흔히 섞여 옵니다. 그 자리에 공백을 다시 입력하세요

stray-backslash = 역슬래시는 줄의 마지막 문자여야 하고, 그 뒤에 다른 줄이 있어야 합니다

unterminated-string = 이 문자열이 닫히지 않았습니다
    .label = 닫는 `{$quotes}`{GA($quotes)} 없습니다

unterminated-field = 이 f-문자열의 `{"{"}`가 닫히지 않았습니다
    .help = `{"}"}`로 필드를 닫거나, 중괄호 자체는 `{"{{"}`로 쓰세요

single-closing-brace = 이 `{"}"}`가 닫을 필드가 f-문자열에 없습니다
    .help = 중괄호 자체는 `{"}}"}`로 쓰세요

malformed-number = 올바른 숫자가 아닙니다
    .help = 숫자는 `1_000`, `2.5e-3`, `0xff`, `0o17`, `0b101`과 같은 꼴이고, 이름은 숫자로 시작할 수 없습니다

leading-zero = 정수는 `0`으로 시작할 수 없습니다
    .help = `{$digits}`{RO($digits)} 쓰거나, 8진수라면 `0o`로 시작하세요

short-escape = 이 이스케이프에는 16진수 {$count}자리가 필요합니다
    .help = 역슬래시 자체는 `\\`로 쓰거나, 원시 문자열 `r"..."`를 쓰세요

surrogate-escape = 문자열에는 짝 없는 서러게이트를 담을 수 없습니다
    .help = `\U0001F600`처럼 코드 포인트 전체를 쓰세요

escape-out-of-range = 이 이스케이프는 마지막 코드 포인트인 `\U0010FFFF`를 넘습니다

unknown-character-name = `\N`에는 `\N{"{"}BULLET{"}"}`처럼 유니코드 문자의 이름이 필요합니다

non-ascii-bytes = `bytes` 리터럴에는 ASCII 문자만 담을 수 있습니다
    .help = `\x` 이스케이프를 쓰거나, `"...".encode()`로 문자열을 인코딩하세요

unclosed-bracket = 이 `{$bracket}`{GA($bracket)} 닫히지 않았습니다

unopened-bracket = 이 `{$bracket}`{GA($bracket)} 닫을 괄호가 없습니다

mismatched-bracket = `{$closer}`{RO($closer)}는 `{$opener}`{REUL($opener)} 닫을 수 없습니다

opened-here = 여기서 열렸습니다

unexpected-indentation = 이 줄은 들여썼지만 여기서 시작하는 블록이 없습니다
    .help = 앞 문장과 들여쓰기를 맞추세요

unmatched-indentation = 이 줄의 들여쓰기가 바깥의 어느 블록과도 맞지 않습니다

mixed-indentation = 이 줄은 탭과 공백을 앞 줄들과 다르게 섞어 썼습니다
    .help = 한 블록은 공백만으로, 또는 탭만으로 들여쓰세요

missing-block = 이 `:` 뒤에는 들여쓴 블록이 와야 합니다
    .help = 본문을 들여쓰세요. 빈 본문에는 `pass`를 씁니다

missing-colon = 블록 앞에 `:`이 와야 합니다
    .label = 여기에 `:`을 넣으세요

keyword-as-name = `{$word}`{NEUN($word)} 키워드여서 이름이 될 수 없습니다
    .help = `{$word}_` 같은 다른 이름을 고르세요

invalid-target = 여기에는 대입할 수 없습니다
    .label = 이름도 필드도 항목도 아닙니다

invalid-delete = `del`은 변수의 이름을 받습니다

lone-starred-target = 별표가 붙은 대상은 `first, *rest = items`처럼 여러 대상 중 하나여야 합니다

duplicate-parameter = 매개변수 `{$name}`{GA($name)} 이미 있습니다

duplicate-argument = 인자 `{$name}`{GA($name)} 두 번 주어졌습니다

duplicate-field = 필드 `{$name}`{GA($name)} 두 번 나옵니다

required-after-default = 앞의 매개변수에 기본값이 있으므로 `{$name}`에도 기본값이 필요합니다
    .help = 기본값을 주거나, 앞으로 옮기거나, 앞에 `*`를 두어 키워드로 받으세요

positional-after-keyword = 이름 없는 값은 이름 있는 값 뒤에 올 수 없습니다

second-star = 이 목록에는 `*`를 하나만 쓸 수 있습니다

star-without-parameter = 홀로 쓴 `*` 뒤에는 매개변수가 필요합니다

rest-with-default = `*` 매개변수는 기본값을 가질 수 없습니다

misplaced-slash = `/`는 매개변수 뒤, `*` 앞에 한 번만 옵니다

stray-clause = 이 `{$keyword}`에 대응하는 `{$owner}`{GA($owner)} 없습니다
    .help = 들여쓰기와 앞에 있는 절들의 순서를 확인하세요

stray-if-broken = `if_broken`은 `for`나 `while` 반복문 바로 뒤에 와야 합니다
    .help = 반복문과 들여쓰기를 맞춥니다. `break`로 반복이 끝났을 때 실행됩니다

try-without-handler = `try`에는 `except`나 `finally`가 필요합니다

bare-except-not-last = 클래스를 적지 않은 `except`는 맨 뒤에 와야 합니다

misplaced-modifier = 이 선언에는 `{$word}`{REUL($word)} 쓸 수 없습니다

only-in-class = `{$word}`{NEUN($word)} 클래스나 트레이트의 멤버에만 씁니다

needless-def = `{$word}`{NEUN($word)} `def` 대신 쓰는 말입니다

operator-without-dispatch = `{$symbol}`{NEUN($symbol)} `dispatch def`의 이름으로만 쓸 수 있습니다
    .help = 클래스 바깥에 `dispatch def {$symbol}(...)`를 쓰거나, 메서드 이름을 `{$method}`{RO($method)} 하세요

statement-in-class = 클래스 본문에는 필드와 메서드만 올 수 있습니다
    .help = 필드는 `name: Type`으로 씁니다. 다른 문장은 메서드 안이나 클래스 바깥에 두세요

nested-class = 클래스 안에 다른 클래스를 선언할 수 없습니다
    .help = 파일의 최상위로 옮기세요

field-in-implement = `implement` 블록에는 메서드만 올 수 있습니다
    .help = 필드는 클래스에서 선언합니다. 트레이트가 요구하는 필드는 `getter`로 제공할 수 있습니다

file-too-large = 이 파일은 소스 코드의 한도인 {$megabytes} MiB보다 큽니다
    .help = 데이터는 프로그램이 읽는 별도 파일에 두세요

nested-too-deeply = 중첩이 {$limit}단계를 넘습니다
    .help = 안쪽 부분에 따로 이름을 붙이세요

blocks-too-deep = 여기서 블록의 중첩이 {$limit}단계를 넘습니다
    .help = 안쪽 블록을 함수로 옮기세요

chain-too-long = 이 식은 {$limit}개가 넘는 연산을 이어 씁니다
    .help = 여러 문장으로 나누세요

integer-too-long = 이 정수는 {$limit}자리를 넘습니다
    .help = 문자열로 쓰고 `int`로 변환하세요

reserved-syntax = {$feature}{NEUN($feature)} 아직 지원하지 않습니다

metadata-lines = `;`으로 시작하는 메타데이터 줄

higher-kinded-parameters = `F[_]` 같은 고차 타입 매개변수

negation-types = `not T` 같은 부정 타입

match-types = `type A[T] = match T:` 같은 매치 타입
