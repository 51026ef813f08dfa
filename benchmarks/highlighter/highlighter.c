/* Make n pages of source code, scan each a character at a time, and build its highlighted HTML. */
#include <ctype.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int64_t)(sizeof array / sizeof *array))

static const char *KEYWORDS[] = {"if", "else", "while", "return"};
static const char *PIECES[] = {
    "if ", "else ", "while ", "return ", "total ", "index", "row_count ", "x1 ", " < ", " > ", " & ", " = ", "(", ")",
    " + 1", " * 60", " 1024 ", ", ", "'a < b'", "'plain text'", "\n", "\n    ", "  # checked & found right\n",
};

typedef struct {
    int64_t state;
} Random;

static int64_t below(Random *rng, int64_t bound) {
    rng->state = (rng->state * 1103515245 + 12345) % 2147483648;
    return (rng->state >> 8) % bound;
}

/* Once anything has been appended, it ends in a zero byte. */
typedef struct {
    char *chars;
    int64_t len, cap;
} Buffer;

static void append(Buffer *b, const char *text, int64_t len) {
    if (b->len + len >= b->cap) b->chars = realloc(b->chars, b->cap = 2 * (b->len + len) + 16);
    memcpy(b->chars + b->len, text, len);
    b->chars[b->len += len] = '\0';
}

static void append_text(Buffer *b, const char *text) { append(b, text, strlen(text)); }

static void escape(Buffer *out, const char *text, int64_t len) {
    for (int64_t i = 0; i < len; i++) {
        if (text[i] == '<') append_text(out, "&lt;");
        else if (text[i] == '>') append_text(out, "&gt;");
        else if (text[i] == '&') append_text(out, "&amp;");
        else append(out, &text[i], 1);
    }
}

static void span(Buffer *out, const char *kind, const char *text, int64_t len) {
    append_text(out, "<span class=");
    append_text(out, kind);
    append_text(out, ">");
    escape(out, text, len);
    append_text(out, "</span>");
}

static bool is_keyword(const char *word, size_t len) {
    for (int64_t i = 0; i < COUNT(KEYWORDS); i++)
        if (strlen(KEYWORDS[i]) == len && memcmp(KEYWORDS[i], word, len) == 0) return true;
    return false;
}

static Buffer highlight(const char *p) {
    Buffer out = {0};
    while (*p) {
        const char *start = p;
        unsigned char first = *p++;
        if (isalpha(first)) {
            while (isalnum((unsigned char)*p) || *p == '_') p++;
            if (is_keyword(start, p - start)) {
                char upper[8];
                for (int64_t i = 0; i < p - start; i++) upper[i] = toupper((unsigned char)start[i]);
                span(&out, "keyword", upper, p - start);
            } else {
                append(&out, start, p - start);
            }
        } else if (isdigit(first)) {
            while (isdigit((unsigned char)*p)) p++;
            span(&out, "number", start, p - start);
        } else if (first == '\'') {
            p = strchr(p, '\'') + 1;
            span(&out, "string", start, p - start);
        } else if (first == '#') {
            while (*p && *p != '\n') p++;
            span(&out, "comment", start, p - start);
        } else {
            escape(&out, start, 1);
        }
    }
    return out;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    Random rng = {42};
    int64_t pages = atoll(argv[1]), length = 0, spans = 0;
    Buffer html = {0};
    append_text(&html, "");
    for (int64_t page = 0; page < pages; page++) {
        Buffer source = {0};
        for (int i = 0; i < 1000; i++) append_text(&source, PIECES[below(&rng, COUNT(PIECES))]);
        free(html.chars);
        html = highlight(source.chars);
        length += html.len;
        for (const char *p = html.chars; (p = strstr(p, "</span>")); p += strlen("</span>")) spans++;
        free(source.chars);
    }
    printf("length %" PRId64 " spans %" PRId64 "\n%.400s\n", length, spans, html.chars);
    free(html.chars);
    return 0;
}
