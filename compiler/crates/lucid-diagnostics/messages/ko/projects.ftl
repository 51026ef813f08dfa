### Model-translated from `../en/projects.ftl`.

no-project = `{$path}`{NEUN($path)} `project.yaml`이 없는 폴더입니다
    .help = 소스 파일이나 프로젝트 폴더를 지정하세요

no-project-here = 파일을 지정하지 않았고, 현재 폴더에 `project.yaml`이 없습니다
    .help = `lucid run hello.lucid`처럼 소스 파일이나 프로젝트 폴더를 지정하세요

bad-manifest = `project.yaml`을 읽을 수 없습니다: {$reason}
    .help = `name`과 `version`은 텍스트이고, `entry-points`에는 줄마다 `NAME: MODULE`을, `dependencies`에는 `NAME: RANGE`나 `NAME: {"{"}path: DIR{"}"}`을, `assets`에는 `- PATTERN`을 씁니다. `*`나 `>`로 시작하는 텍스트는 따옴표로 감싸세요

unknown-manifest-key = `project.yaml`에는 `{$key}` 키가 없습니다
    .label = 알 수 없는 키

manifest-keys = 쓸 수 있는 키는 `{$keys}`입니다

unusable-name = `{$name}`{NEUN($name)} 프로젝트나 진입점의 이름이 될 수 없습니다
    .help = 빌드 결과가 이 이름을 쓰므로, `.`으로 시작하지 않는 평범한 파일 이름이어야 합니다

unknown-entry-point = 프로젝트에 진입점 `{$name}`{GA($name)} 없습니다

no-default-entry = 프로젝트에 `{$path}`도 없고 `main`이라는 진입점도 없습니다

entry-points-are = `--entry`로 `{$names}` 중 하나를 고르세요

missing-entry-module = `src` 아래에 모듈 `{$module}`{GA($module)} 없습니다
    .label = 진입점에는 점으로 이은 모듈 이름을 씁니다

entry-without-project = `--entry`는 프로젝트의 진입점을 고르는데, `{$path}`{NEUN($path)} 파일입니다
    .help = 대신 프로젝트 폴더를 지정하세요

asset-outside-project = 에셋 `{$path}`{GA($path)} 프로젝트 밖에 있습니다
    .help = 프로젝트 폴더 안으로 복사하고, 그 폴더로부터의 경로를 쓰세요

link-leads-to = 링크가 `{$path}`{REUL($path)} 가리킵니다

unreadable-asset = `{$path}`{REUL($path)} 넣을 수 없습니다: {$reason}

bad-asset-pattern = `{$pattern}`{NEUN($pattern)} 올바른 패턴이 아닙니다: {$reason}

assets-too-large = 이 파일까지 더하면 에셋이 한도인 {$limit} MiB보다 큽니다

name-not-utf8 = 이름이 UTF-8 텍스트가 아닙니다

idle-asset-pattern = `{$pattern}`에 맞는 파일이 없습니다
    .help = 패턴은 프로젝트 폴더에서 시작합니다. `*`는 한 폴더 안에서만, `**`는 여러 폴더에 걸쳐 맞춥니다

not-a-bundle = `{$name}`{NEUN($name)} Lucid 번들이 아닙니다
    .help = 번들은 `lucid build --bytecode`로 만듭니다. 복사할 때는 텍스트가 아닌 바이트로 복사해야 합니다

damaged-bundle = 번들 `{$name}`{GA($name)} 손상되었습니다: {$reason}
    .help = 다시 복사하거나, `lucid build --bytecode`로 다시 빌드하세요

bundle-truncated = 뒷부분이 잘렸습니다

bundle-altered = 내용이 바뀌어 체크섬과 맞지 않습니다

bundle-malformed = 형식의 규칙에 어긋납니다({$rule})

untranslatable-bundle = 번들 `{$name}`{REUL($name)} 기계어로 옮길 수 없습니다: {$reason}
    .help = Lucid가 빌드한 번들이라면 Lucid의 버그입니다. 프로그램과 함께 알려 주세요

newer-bundle = 번들 `{$name}`의 형식 버전은 {$version}이며, 이 Lucid의 버전 {$known}보다 새롭습니다
    .help = Lucid를 업그레이드하거나, 이 Lucid로 번들을 다시 빌드하세요

unknown-import = 번들 `{$name}`에는 더 새로운 Lucid에만 있는 기본 연산 `{$import}`{GA($import)} 필요합니다
    .help = Lucid를 업그레이드하거나, 이 Lucid로 번들을 다시 빌드하세요

bundle-is-not-source = `{$path}`{NEUN($path)} 번들인데, 여기에는 소스 파일이나 프로젝트가 필요합니다
    .help = `lucid run BUNDLE`은 빌드된 그대로 실행하고, `lucid emit --stage bytecode BUNDLE`은 내용을 보여 줍니다

loader-unsupported = 여기서는 `{$name}`{REUL($name)} 메모리 안의 기계어로 실행할 수 없습니다: {$reason}
    .help = `lucid run FILE`과 `lucid run --native FILE`은 그것 없이 실행합니다

no-loader = 이 Lucid는 `loader` 기능 없이 빌드되어 `{$name}`{REUL($name)} 바이트코드로 실행할 수 없습니다
    .help = 기본 기능으로 Lucid를 설치하세요

engines-disagree = `{$second}`에서의 출력이 `{$first}`에서와 달라 시간을 비교할 수 없습니다
    .help = 시간처럼 실행마다 바뀌는 것은 출력하지 않거나, 표준 오류로 출력하세요

benchmark-failed = 프로그램이 `{$engine}`에서 실패하여({$status}) 시간을 재지 않았습니다
