### Model-translated from `../en/packages.ftl`.

bad-package-name = `{$name}`{NEUN($name)} 패키지의 이름이 될 수 없습니다
    .help = 이름은 글자로 시작하고, 글자와 숫자, `-`, `_`만 씁니다

bad-version-range = `{$text}`{NEUN($text)} 버전 범위가 아닙니다: {$reason}
    .help = `^1.2`, `~1.2.3`, `=1.2.3`, `">=1.2, <2"`, `"*"`처럼 쓰고, 폴더라면 `{"{"}path: DIR{"}"}`처럼 쓰세요

dependency-with-two-sources = `{$name}`의 출처가 하나로 정해지지 않습니다
    .help = `path`, `git`, `index` 중 하나만 쓰세요. `rev`는 `git`과만 함께 씁니다

dependency-on-itself = `{$name}`{NEUN($name)} 지금 빌드하는 프로젝트이므로 의존 패키지가 될 수 없습니다

uneditable-manifest = `project.yaml`의 모양이 `lucid add`가 고칠 수 없는 꼴입니다
    .help = `dependencies` 아래에 `{$entry}`{REUL($entry)} 직접 쓰세요

dependency-is-no-project = 의존 패키지 `{$name}`{GA($name)} 있어야 할 `{$path}`에 `project.yaml`이 없습니다

unfetchable-package = `{$source}`에서 `{$name}`{REUL($name)} 가져올 수 없습니다: {$reason}

no-index = `{$name}`{NEUN($name)} 인덱스에서 가져오는데, 지정된 인덱스가 없습니다
    .help = `project.yaml`에 `index: DIR-OR-URL`을 쓰거나, `lucid add`에 `--index`를 주거나, ${$setting} 값을 정하세요

unreadable-index = 인덱스 `{$index}`{REUL($index)} 읽을 수 없습니다: {$reason}

package-not-in-index = 인덱스 `{$index}`에 패키지 `{$name}`{GA($name)} 없습니다

package-not-locked = 프로젝트는 `{$name}`에 의존하지 않습니다

in-file = `{$file}`: {$reason}

git-not-started = `git`을 실행할 수 없습니다({$reason})

git-said = git의 메시지: {$text}

no-such-revision = `{$revision}`에 해당하는 브랜치, 태그, 커밋이 없습니다

version-conflict = 서로 맞는 의존 패키지의 버전 조합이 없습니다
    .help = {$explanation}

versions-of-package = `{$name}`의 버전은 {$count}개입니다: {$versions}

package-from-two-places = `{$name}`의 출처가 `{$first}`, `{$second}` 두 곳입니다
    .help = 자신의 `dependencies`에 적으면 그 출처로 정해집니다

asset-in-two-packages = `{$name}`의 에셋 `{$path}`{GA($path)} 경로가 같은 다른 에셋과 내용이 다릅니다
    .help = 프로그램의 에셋은 한 벌이므로, 패키지마다 그 이름의 폴더에 두세요

wrong-checksum = `{$name}`{GA($name)} 체크섬과 맞지 않아 설치하지 않았습니다
    .help = SHA-256이 {$expected}이어야 하는데 {$found}입니다. 배포되거나 잠긴 뒤에 손상되거나 바뀌었습니다

refused-package = 패키지 `{$name}`{REUL($name)} 받지 않습니다: {$reason}

path-leaves-package = `{$name}`의 `path`가 그것을 적은 패키지의 밖을 가리킵니다

not-a-zip = 온전한 zip 파일이 아닙니다({$reason})

entry-leaves-package = 항목 `{$entry}`{GA($entry)} 패키지 폴더 밖을 가리킵니다

entry-is-link = 항목 `{$entry}`{NEUN($entry)} 어디든 가리킬 수 있는 링크입니다

package-too-large = 파일들이 한도인 {$limit} MiB보다 큽니다

package-without-manifest = 맨 위에 `project.yaml`이 없습니다

unreadable-lock = `{$path}`{REUL($path)} 읽을 수 없습니다: {$reason}
    .help = 버전 관리에서 다시 꺼내거나, 지워서 버전을 새로 고르게 하세요

bad-yaml = {$reason}({$line}번째 줄)

newer-format = 형식 버전이 {$found}이며, 이 Lucid의 버전 {$known}보다 새롭습니다. Lucid를 업그레이드하세요

unpublishable-version = 배포하려면 숫자로 된 `version`이 있어야 합니다
    .help = `project.yaml`에 `version: 1.2.0`처럼 쓰세요

publishing-needs-folder = 배포하려면 인덱스 폴더가 필요합니다
    .help = `--index DIR`을 주세요. git에 있는 인덱스라면 복제본에 배포한 뒤 커밋하고 푸시하세요

version-is-published = `{$index}`에 이미 `{$name}` {$version} 버전이 있고, 버전은 덮어쓰지 않습니다
    .help = `project.yaml`의 `version`을 올리세요

dependency-not-published = 프로젝트가 의존하는 `{$name}` {$range} 버전이 `{$index}`에 없습니다
    .help = 이 패키지를 쓰는 사람은 같은 인덱스에서 가져오므로, `{$name}`{REUL($name)} 먼저 배포하세요

package-added = {$name} {$version} 추가됨

package-updated = 이제 {$name} {$version} 사용

packages-are-current = 모든 의존 패키지가 최신입니다

package-published = {$name} {$version} 배포됨
