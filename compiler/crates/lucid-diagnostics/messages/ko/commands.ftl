### Model-translated from `../en/commands.ftl`.

unreadable-source = `{$path}`{REUL($path)} 읽을 수 없습니다: {$reason}

io-not-found = 그런 파일이나 폴더가 없습니다

io-is-folder = 파일이 아니라 폴더입니다

io-permission-denied = 권한이 없습니다

io-other = {$text}

io-not-utf8 = UTF-8 텍스트가 아닙니다({$line}번째 줄). UTF-8로 저장하세요

io-too-large = 소스 파일 하나의 한도인 {$limit} MiB보다 큽니다

argument-not-utf8 = 프로그램의 인자 `{$argument}`{NEUN($argument)} UTF-8 텍스트가 아닙니다

run-with-output = `lucid run`은 실행 파일을 남기지 않으므로 `-o`를 받지 않습니다
    .help = 실행 파일은 `lucid build FILE -o BIN`으로 만드세요

unknown-code = `{$code}`{NEUN($code)} 없는 코드입니다
    .help = 코드는 `E0100`과 같은 꼴입니다. `lucid explain`만 입력하면 모든 코드가 나옵니다

nothing-to-document = `{$name}`{NEUN($name)} 프로젝트도, 모듈도, 모듈의 일부도 아닙니다
    .help = 프로젝트 밖에서 `lucid doc`만 입력하면 라이브러리의 모듈이 나옵니다

output-is-source = 출력 `{$output}`{GA($output)} 소스 파일을 덮어쓰게 됩니다
    .help = `-o`로 다른 이름을 지정하세요

output-is-kept-code = 출력 `{$output}`{GA($output)} `--keep-ir`로 남기는 {$language} 파일을 덮어쓰게 됩니다
    .help = `-o`로 다른 이름을 지정하세요

kept-code-is-source = `--keep-ir`로 남기는 {$language} 파일 `{$path}`{GA($path)} 소스 파일을 덮어쓰게 됩니다
    .help = 그 파일을 옮기거나, `lucid emit`으로 코드를 다른 곳에 쓰세요

unwritable-output = `{$path}`에 쓸 수 없습니다: {$reason}

unwritable-standard-output = 표준 출력에 쓸 수 없습니다: {$reason}

io-not-regular-file = 일반 파일이 아닙니다

no-c-compiler = 네이티브 코드에는 C 컴파일러가 필요한데, PATH에 `cc`, `gcc`, `clang` 중 어느 것도 없습니다
    .help = 하나를 설치하거나(`apt install gcc`, `dnf install gcc`, `xcode-select --install`), `--cc` 또는 $CC로 지정하세요. `lucid run FILE`에는 필요 없습니다

c-compiler-not-found = {$setting}에 지정된 C 컴파일러 `{$name}`{REUL($name)} 찾을 수 없습니다
    .help = 그것을 설치하거나, `gcc`나 `clang` 같은 다른 컴파일러를 지정하세요

unsplittable-setting = {$setting}의 값이 UTF-8 텍스트가 아니거나 따옴표가 닫히지 않았습니다: `{$text}`

c-compiler-broken = `{$command}`{RO($command)}는 아주 간단한 C 프로그램도 빌드되지 않습니다
    .help = `--cc`, $CC, $CFLAGS를 확인하고, C 라이브러리 헤더(`libc6-dev` 또는 `glibc-devel`)가 설치되어 있는지 보세요

c-compiler-said = 컴파일러의 메시지: {$text}

c-compiler-stopped = `{$command}`{GA($command)} 끝나기 전에 중단되었습니다({$status})
    .help = 메모리가 부족했을 수 있습니다

cannot-start = `{$path}`{REUL($path)} 시작할 수 없습니다: {$reason}

unusable-cache = `{$path}`에 빌드 결과를 보관할 수 없습니다: {$reason}
    .help = $LUCID_CACHE_DIR에 자신의 폴더를 지정하세요

cache-not-private = 다른 사용자의 것이거나 다른 사용자가 쓸 수 있습니다

cache-limit-unreadable = ${$setting} 값이 메가바이트 단위의 정수가 아닙니다

cache-cleared = `{$path}`에서 {$kibibytes} KiB를 지웠습니다

unknown-example-mark = `{$mark}`{NEUN($mark)} 예제에 붙이는 표시가 아닙니다
    .help = `lucid` 뒤에는 `error` 또는 `warning`과 코드, `file=NAME.lucid`, `ignore`를 쓸 수 있습니다

block-without-example = 이 `{$kind}` 블록 앞에 예제가 없습니다
    .help = 같은 절의 `lucid` 블록 뒤에 두고, `input`을 `output`보다 먼저 쓰세요

example-has-no-error = 이 예제는 틀린 예로 표시되어 있지만 Lucid가 받아들입니다

example-has-other-codes = 이 예제에는 {$wanted}{GA($wanted)} 표시되어 있지만 {$found}{GA($found)} 나옵니다

example-output-differs = 문서에는 {$expected}{GA($expected)} 있는 자리에 예제는 {$found}{REUL($found)} 냅니다
    .label = 예제는 {$found}{REUL($found)} 냅니다

no-more-output = 출력의 끝

whole-output = 예제의 전체 출력:
    {$text}

no-documents = `{$path}`에 Markdown 파일이 없습니다

examples-summary = 예제 {$passed}개 통과, {$failed}개 실패

repl-banner = Lucid {$version}. 도움말은 `:help`, 끝내려면 Ctrl-D를 입력하세요.

repl-help = 문장이나 식을 입력하세요. 블록은 빈 줄로 끝냅니다.
    {""}
    :type 식  실행하지 않고 타입만 보여 줍니다
    :help     이 도움말을 보여 줍니다
    :quit     Ctrl-D처럼 끝냅니다
    {""}
    Tab은 이름을 완성하고, 위·아래 화살표는 이전 입력을 불러오며, Ctrl-C는 실행을 멈춥니다.

repl-interrupted = 중단되었습니다

unknown-repl-command = `{$command}`{NEUN($command)} 없는 명령입니다
    .help = 명령에는 `:type 식`, `:help`, `:quit`이 있습니다

type-of-statement = `:type`은 식 하나를 받습니다
    .label = 그 식에 속하지 않습니다

unreadable-input = 입력을 읽을 수 없습니다: {$reason}

compiler-panicked = 내부 오류: {$detail}
    .help = 프로그램이 아니라 Lucid의 버그입니다. 프로그램과 함께 알려 주세요

generated-code-rejected = 내부 오류: `{$command}`{GA($command)} Lucid가 생성한 {$language} 코드를 빌드하지 못했습니다
    .help = 디스크가 가득 찬 것이 아니라면 Lucid의 버그입니다. 프로그램과 `{$log}`{REUL($log)} 함께 알려 주세요

compiler-location = 발생한 곳: {$place}

compiler-backtrace = 거기에 이른 호출:
    {$calls}

no-clang = `--backend llvm`에는 `clang`이 필요한데, PATH에 없습니다
    .help = 14 이상의 버전을 설치하거나(`apt install clang`, `dnf install clang`, `xcode-select --install`), `--cc`로 지정하세요. `lucid run --jit FILE`에는 컴파일러가 필요 없습니다

compiler-is-not-clang = `{$command}`{RO($command)}는 아주 간단한 LLVM IR 프로그램도 빌드되지 않습니다
    .help = `--backend llvm`에는 clang 14 이상이 필요합니다

static-needs-archive = `--static`에는 정적 C 라이브러리(`libc6-dev` 또는 `glibc-static`)도 필요합니다

sanitizer-excludes = 이 `--sanitize`는 `{$flag}` 플래그와 함께 쓸 수 없습니다
    .help = 둘 중 하나를 빼세요

flag-not-for-compiler = `{$flag}` 플래그는 `{$command}`에서 쓸 수 없습니다
    .help = 플래그를 빼거나, `--cc`로 다른 컴파일러를 지정하세요
