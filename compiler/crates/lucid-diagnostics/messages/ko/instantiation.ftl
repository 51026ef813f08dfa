### Model-translated from `../en/instantiation.ftl`.

type-too-deep = 이 코드에는 {$limit}단계보다 깊게 중첩된 타입이 필요합니다
    .help = 제네릭 함수나 클래스가 점점 더 큰 타입 인자로 자신을 쓰고 있을 수 있습니다

too-many-instances = `{$name}`{GA($name)} {$limit}가지가 넘는 타입 조합으로 필요합니다
    .help = 제네릭 함수나 클래스가 점점 더 큰 타입 인자로 자신을 쓰고 있을 수 있습니다
