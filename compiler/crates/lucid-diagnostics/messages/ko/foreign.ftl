extern-without-library = `extern` 뒤에는 따옴표로 감싼 라이브러리 이름이 옵니다
    .help = `libm`이라면 `extern "m":`처럼 링커에 주는 이름이나 파일 이름을 쓰세요

extern-with-body = `{$name}`{NEUN($name)} `extern` 블록에 선언되었으므로 본문은 라이브러리에 있습니다
    .help = 본문을 지우거나 함수를 블록 밖으로 옮기세요

statement-in-extern = `extern` 블록에는 함수의 머리만 쓸 수 있습니다

nested-extern = `extern` 블록은 파일의 최상위에 둡니다

extern-not-plain = `{$name}`{NEUN($name)} C 함수이므로 매개변수가 고정된 보통의 `def`여야 합니다
    .help = 데코레이터, 타입 매개변수, 디스패치, `*rest`는 이 함수를 호출하는 함수에 쓰세요

not-a-c-type = `{$ty}` 타입은 C 함수와 주고받을 수 없습니다

c-types = 기계 숫자, `float`, `bool`, `str`, `bytes`, `bytearray`, 기계 숫자나 실수의 리스트, `Pointer`, 그리고 `none`일 수 있는 `str`과 `Pointer`를 주고받을 수 있습니다

c-integers-have-sizes = C의 정수에는 크기가 있습니다. `int`에는 `int32`, `long long`에는 `int64`, `size_t`에는 `uint64`를 쓰세요

c-result-without-length = 포인터에는 길이가 없으므로 C 함수는 `{$ty}` 타입을 반환할 수 없습니다
    .help = 함수가 채울 리스트나 `bytearray`를 넘기거나 `Pointer`를 반환하세요

too-many-c-parameters = `{$name}`의 매개변수가 C 함수의 한도인 {$limit}개를 넘습니다

missing-c-library = C 라이브러리 `{$library}`{REUL($library)} 불러올 수 없습니다
    .help = 이 라이브러리와 그것이 쓰는 라이브러리를 설치하거나, 폴더를 $LD_LIBRARY_PATH에 더하거나, 파일의 경로를 쓰세요

missing-c-function = C 라이브러리 `{$library}`에 `{$name}` 함수가 없습니다
    .help = 라이브러리의 헤더에서 이름을 확인하세요. 매크로와 인라인 함수는 라이브러리에 들어 있지 않습니다

unknown-calling-convention = 이 종류의 프로세서에서는 `{$name}` 함수를 호출할 수 없습니다
    .help = `extern`에는 x86-64, 또는 Windows가 아닌 ARM64가 필요합니다

not-exported-for-type = `{$part}`에 건너갈 수 없는 `{$ty}` 타입이 들어 있어 `{$name}` 함수는 Python 모듈에서 빠집니다
    .help = 숫자, 텍스트, 바이트, 리스트, 딕셔너리, 집합, 레코드, 유니언과 직접 정의한 클래스가 건너갑니다. 비공개로 두려면 이름을 `_`로 시작하세요

not-exported-for-result = 결과에 건너갈 수 없는 `{$ty}` 타입이 들어 있어 `{$name}` 함수는 Python 모듈에서 빠집니다
    .help = 숫자, 텍스트, 바이트, 리스트, 딕셔너리, 집합, 레코드, 유니언과 직접 정의한 클래스가 건너갑니다. 비공개로 두려면 이름을 `_`로 시작하세요

not-exported-as-generic = `{$name}` 함수는 제네릭이라 어떤 타입으로 컴파일할지 알 수 없으므로 Python 모듈에서 빠집니다
    .help = 타입이 고정된 공개 함수에서 호출하고, 이 함수의 이름은 `_`로 시작하세요

not-exported-as-dispatch = `{$name}` 함수는 디스패치 경우들이 있어 시그니처가 하나가 아니므로 Python 모듈에서 빠집니다
    .help = 유니언을 받는 공개 함수에서 호출하고, 이 함수의 이름은 `_`로 시작하세요

not-exported-as-manager = 컨텍스트 관리자는 건너갈 수 없으므로 `{$name}` 함수는 Python 모듈에서 빠집니다
    .help = 공개 함수 안에서 쓰고, 이 함수의 이름은 `_`로 시작하세요

unusable-module-name = `{$name}`{NEUN($name)} Python 확장 모듈의 이름이 될 수 없습니다
    .help = 파일이나 프로젝트의 이름을 ASCII 글자로 시작해 글자, 숫자, `_`로 지으세요

stub-is-not-generated = Lucid가 쓰지 않은 스텁입니다. 다른 곳으로 옮기세요
