### Model-translated from `../en/rendering.ftl`.

level-error = 오류

level-warning = 경고

level-help = 도움말

errors-found = 오류 {$count}개를 찾았습니다

example-wrong = 틀린 예:

example-right = 맞는 예:

example-file = `{$name}`의 내용:
