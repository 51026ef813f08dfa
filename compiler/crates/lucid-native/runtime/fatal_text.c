/* ---- fatal_text.c: the words of a fatal error. The interpreter links this too. ---- */

typedef enum { LUCID_RECURSION_LIMIT_EXCEEDED, LUCID_OUT_OF_MEMORY } lucid_fatal;

static bool speaks_korean(void) {
    static const char *const names[] = {"LUCID_LANG", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char *value = lucid_system_variable(names[index]);
        bool decides = value != NULL && *value != '\0';
        /* `strchr` finds the terminator too, which accepts a bare "ko". */
        bool is_korean = decides && strncmp(value, "ko", 2) == 0 && strchr("_.@-", value[2]) != NULL;
        free(value);
        if (decides) return is_korean;
    }
    return false;
}

#define LUCID_STACK_LINE "fatal: RecursionLimitExceeded: calls are nested too deeply\n"
#define LUCID_MEMORY_LINE "fatal: OutOfMemory: the program needs more memory than there is\n"

/* The first line is the same in every language. The Korean is model-translated. */
const char *lucid_fatal_text(lucid_fatal fatal) {
    if (fatal == LUCID_OUT_OF_MEMORY) {
        return speaks_korean() ? LUCID_MEMORY_LINE "치명적 오류: 메모리가 부족합니다\n" : LUCID_MEMORY_LINE;
    }
    return speaks_korean() ? LUCID_STACK_LINE "치명적 오류: 호출이 너무 깊어 스택이 바닥났습니다\n" : LUCID_STACK_LINE;
}
