### Model-translated from `../en/tools.ftl`.

folder-in-use = `{$path}`{GA($path)} 이미 있고, 빈 폴더가 아닙니다
    .help = 다른 이름을 고르세요

project-created = 프로젝트 `{$path}`{REUL($path)} 만들었습니다. 그 안에서 `lucid run`과 `lucid test`를 해 보세요

unrunnable-test = `{$name}`{NEUN($name)} 테스트의 이름이지만 테스트로 실행할 수 없습니다
    .help = 테스트는 인자나 타입 매개변수를 받지 않고 `yield`하지 않습니다. 도우미 함수라면 이름을 바꾸세요

test-passed = 통과

test-failed = 실패

test-exited = 프로그램이 상태 {$status}{RO($status)} 끝났습니다

tests-summary = {$passed}개 통과, {$failed}개 실패{ $broken ->
        [0] {""}
       *[other] , 컴파일되지 않은 테스트 파일 {$broken}개
    }

was-formatted = {$path} 정리됨

would-be-formatted = {$path} 정리되지 않음

formatting-changes-meaning = 내부 오류: 정리하면 이 파일의 뜻이 바뀌므로 그대로 두었습니다
    .help = 프로그램이 아니라 Lucid의 버그입니다. 파일과 함께 알려 주세요

fixes-applied = 파일 {$files}개에서 {$fixes}곳을 고쳤습니다

watching = 오류 {$errors}개, 경고 {$warnings}개. 변경을 기다립니다

cannot-watch = `{$path}`의 변경을 지켜볼 수 없습니다: {$reason}

unused-variable = 변수 `{$name}`{REUL($name)} 읽는 곳이 없습니다
    .help = 지우거나, 일부러 둔 것이라면 이름을 `_`로 시작하세요

unused-import = `{$name}`{REUL($name)} 가져왔지만 쓰지 않습니다
    .help = 지우세요. 다른 모듈이 가져가도록 둔 것이라면 `{$name} as {$name}`처럼 쓰세요

unreachable-code = 이 코드는 실행될 수 없습니다

never-finishes = 여기를 지나가는 경우가 없습니다

ambiguous-import = `{$one}`, `{$other}` 모두에 모듈 `{$name}`{GA($name)} 있습니다
    .help = `from {$one} import {$name}`처럼 어느 쪽인지 밝히세요

editor-broke-protocol = 편집기가 언어 서버 프로토콜을 따르지 않았습니다: {$reason}
    .help = `lucid lsp`는 편집기가 실행하는 명령입니다

fix-by-writing = `{$text}`{RO($text)} 바꾸기

fix-by-removing = `{$text}` 지우기

fix-of = 고치기: {$mistake}

rename-needs-a-name = `{$name}`{NEUN($name)} 이름이 될 수 없습니다

rename-conflicts = `{$name}`{RO($name)} 바꾸면 오류가 생기거나 다른 이름의 뜻이 달라집니다

rename-of-module = `{$name}`{NEUN($name)} 모듈이며, 그 이름은 파일 이름입니다

rename-of-foreign-name = `{$name}`{NEUN($name)} 이 프로그램이 선언한 이름이 아닙니다
