/* Stands where generated code would, after the runtime and an `image`. Its argument names a job. */

enum { NODE_SHAPE, INT_LIST_SHAPE, NONE_LIST_SHAPE, STR_SHAPE, TABLE_SHAPE };

#define EXPECT(condition) ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), _exit(2)))

static uint64_t random_state;

static int64_t random_below(int64_t limit) {
    random_state = random_state * 6364136223846793005u + 1;
    return (int64_t)(random_state >> 33) % limit;
}

/* Consumes the text. */
static void say(lucid_context *context, lucid_str *text) {
    text = lucid_str_append(context, text, &context->characters['\n'].text);
    lucid_file_write(context, 1, text);
    release_str(context, text);
}

static void say_int(lucid_context *context, lucid_int a) {
    EXPECT(!is_big(a) || lucid_int_to_word(context, a) < -LUCID_SMALL_LIMIT ||
           lucid_int_to_word(context, a) >= LUCID_SMALL_LIMIT);
    say(context, lucid_int_to_str(context, a, 16));
    release_int(context, a);
}

static lucid_int read_int(lucid_context *context, lucid_str *text) {
    bool is_negative = bytes_of(text)[0] == '-';
    lucid_str *digits = lucid_str_slice(context, text, is_negative, text->length);
    lucid_int a = lucid_int_from_digits(context, digits, 16);
    release_str(context, digits);
    if (is_negative) replace_int(context, &a, lucid_int_neg(context, a));
    return a;
}

#define IS(word) (strcmp(name, word) == 0)
#define BINARY(operation) \
    if (IS(#operation)) say_int(context, lucid_int_##operation(context, a, b))

static void calculate_ints(lucid_context *context, const char *name, lucid_int a, lucid_int b) {
    BINARY(add);
    BINARY(sub);
    BINARY(mul);
    BINARY(floor_div);
    BINARY(mod);
    BINARY(and);
    BINARY(or);
    BINARY(xor);
    BINARY(shl);
    BINARY(shr);
    BINARY(pow);
    if (IS("compare")) say_int(context, tag(lucid_int_compare(context, a, b)));
    if (IS("hash")) say_int(context, tag(lucid_int_hash(context, a)));
    if (IS("bit_count")) say_int(context, tag(lucid_int_bit_count(context, a)));
    if (IS("to_word")) say_int(context, lucid_int_from_word(context, lucid_int_to_word(context, a)));
    if (IS("to_str")) say(context, lucid_int_to_str(context, a, untag(b)));
    if (IS("to_float")) say(context, lucid_float_repr(context, lucid_int_to_float(context, a)));
    if (IS("true_div")) say(context, lucid_float_repr(context, lucid_int_true_div(context, a, b)));
    release_int(context, a);
    release_int(context, b);
}

static void calculate_line(lucid_context *context, const char *name, lucid_str *a, lucid_str *b) {
    if (IS("from_digits")) {
        say_int(context, lucid_int_from_digits(context, a, untag(read_int(context, b))));
    } else if (IS("fixed")) {
        say(context, lucid_float_fixed(context, lucid_float_from_decimal(context, a), untag(read_int(context, b))));
    } else if (IS("cbrt")) {
        say(context, lucid_float_repr(context, lucid_math_cbrt(context, lucid_float_from_decimal(context, a))));
    } else if (IS("find") || IS("find_last")) {
        say_int(context, tag((IS("find") ? lucid_str_find : lucid_str_find_last)(context, a, b, 0, a->length)));
    } else if (IS("replace")) {
        lucid_str *with = lucid_str_from_code(context, 0xd55c);
        say(context, lucid_str_replace(context, a, b, with, -1));
        release_str(context, with);
    } else {
        calculate_ints(context, name, read_int(context, a), read_int(context, b));
    }
}

static lucid_list *new_list(lucid_context *context, uint32_t shape) {
    lucid_list *list = lucid_allocate(context, sizeof *list);
    *list = (lucid_list){{1, shape << LUCID_SHAPE_SHIFT}, 0, 0, NULL};
    return list;
}

/* Answers each line `NAME A B` with a line. Integers are hexadecimal. */
static void calculate(lucid_context *context) {
    lucid_str *data;
    for (; (data = lucid_file_read_line(context, 0))->size > 0; release_str(context, data)) {
        lucid_str *line = lucid_bytes_decode(context, data), *words[3];
        lucid_list *list = new_list(context, INT_LIST_SHAPE);
        lucid_str_split_spaces(context, list, line, -1);
        EXPECT(list->length == 3);
        memcpy(words, list->items, sizeof words);
        char *name = to_c_string(context, words[0]);
        calculate_line(context, name, words[1], words[2]);
        free(name);
        for (int index = 0; index < 3; index++) release_str(context, words[index]);
        release_str(context, line);
        lucid_free(context, list);
    }
    release_str(context, data);
}

/* Every other one is big, so that a wrong count shows. They keep their order within each kind. */
static lucid_int sample_int(lucid_context *context, int64_t number) {
    return lucid_int_shl(context, tag(number), tag(number % 2 * 70));
}

static bool holds_sample(lucid_context *context, const void *slot, int64_t number) {
    lucid_int expected = sample_int(context, number);
    bool is_equal = lucid_int_compare(context, load_word(slot), expected) == 0;
    release_int(context, expected);
    return is_equal;
}

static void check_table(lucid_context *context) {
    lucid_table *table = lucid_table_new(context, TABLE_SHAPE);
    int64_t model[200], count = 0;
    for (int step = 0; step < 9000; step++) {
        int64_t key = random_below(step / 1000 % 2 == 0 ? 200 : 20), hash = key % 50 << 20, place = 0;
        int64_t entry = lucid_table_first(context, table, hash);
        while (entry >= 0 && !holds_sample(context, entry_at(context, table, entry) + 8, key)) {
            entry = lucid_table_next(context, table, entry);
        }
        while (place < count && model[place] != key) place++;
        EXPECT((entry >= 0) == (place < count));
        if (step % 3000 == 2999) {
            lucid_table_clear(context, table);
            count = 0;
        } else if (entry >= 0) {
            lucid_table_remove(context, table, entry);
            memmove(model + place, model + place + 1, (size_t)(--count - place) * 8);
        } else {
            unsigned char *added = lucid_table_append(context, table, hash);
            store_word(added + 8, sample_int(context, key));
            store_pointer(added + 16, lucid_int_to_str(context, tag(key), 10));
            model[count++] = key;
        }
        for (entry = -1, place = 0; (entry = lucid_table_live_from(context, table, entry + 1)) >= 0; place++) {
            EXPECT(holds_sample(context, entry_at(context, table, entry) + 8, model[place]));
        }
        EXPECT(place == count && table->length == count);
    }
    lucid_free(context, table);
}

static void check_list(lucid_context *context) {
    lucid_list *list = new_list(context, INT_LIST_SHAPE), *nones = new_list(context, NONE_LIST_SHAPE);
    for (int64_t number = 0; number < 300; number++) {
        store_word(lucid_list_insert(context, list, random_below(number + 1)), sample_int(context, number));
        lucid_list_insert(context, nones, 0);
    }
    for (int round = 0; round < 2; round++) {
        lucid_list *changed = round == 0 ? list : nones;
        lucid_list_repeat(context, changed, 2);
        lucid_list_extend(context, changed, changed, 0, 600);
        lucid_list_delete(context, changed, 150, 450);
        EXPECT(changed->length == 900);
    }
    lucid_list_sort_int(context, list);
    lucid_list_reverse(context, list);
    for (int64_t index = 0; index < 900; index++) {
        EXPECT(holds_sample(context, list->items + (899 - index) * 8, index % 450 / 3 * 2 + index / 450));
    }
    lucid_free(context, list);
    lucid_free(context, nones);
}

static void check_append(lucid_context *context) {
    const int64_t codes[] = {'a', 0xe9, 0xd55c, 0x1f642, 'z'};
    lucid_str *text = retain_str(context->empty_str);
    for (int64_t length = 1; length <= 3000; length++) {
        lucid_str *piece = lucid_str_from_code(context, codes[text->length % 5]);
        lucid_str *shared = length % 100 == 0 ? retain_str(text) : retain_str(piece);
        text = lucid_str_append(context, text, piece);
        EXPECT(shared->length == (length % 100 == 0 ? length - 1 : 1));
        int64_t index = random_below(length);
        EXPECT(text->length == length && lucid_str_code_at(context, text, index) == codes[index % 5]);
        lucid_str *copy = str_from_utf8(context, bytes_of(text), text->size);
        EXPECT(lucid_str_hash(context, copy) == lucid_str_hash(context, text));
        release_str(context, copy);
        release_str(context, shared);
        release_str(context, piece);
    }
    text = lucid_str_append(context, text, text);
    EXPECT(text->length == 6000 && lucid_str_code_at(context, text, 5998) == codes[3]);
    release_str(context, text);
}

/* Leaves a long chain in the variable, which is freed at the end. */
static void make_chain(lucid_context *context) {
    for (int64_t number = 0; number < 300000; number++) {
        unsigned char *node = lucid_allocate(context, 24);
        *(lucid_object *)(void *)node = (lucid_object){1, NODE_SHAPE << LUCID_SHAPE_SHIFT};
        store_pointer(node + 8, load_pointer(context->variables));
        store_word(node + 16, sample_int(context, number));
        store_pointer(context->variables, node);
    }
}

static int64_t recurse(lucid_context *context, int64_t depth) {
    volatile int64_t frame[100];
    if ((uintptr_t)__builtin_frame_address(0) < context->stack_limit) lucid_stack_exhausted(context);
    frame[0] = depth;
    return depth < 0 ? 0 : recurse(context, depth + 1) + frame[0];
}

static int64_t entry(lucid_context *context) {
    const char *name = context->host->arguments[1];
    if (IS("calculate")) calculate(context);
    if (IS("table")) check_table(context);
    if (IS("list")) check_list(context);
    if (IS("append")) check_append(context);
    if (IS("chain")) make_chain(context);
    if (IS("leak")) new_list(context, INT_LIST_SHAPE);
    if (IS("constants")) {
        say(context, retain_str(load_pointer(&context->variables[1])));
        say(context, lucid_int_to_str(context, context->variables[2], 16));
    }
    if (IS("recurse") || IS("hoard")) say(context, from_c_string(context, "before"));
    if (IS("hoard")) lucid_int_pow(context, tag(3), tag(INT64_C(1) << 50));
    while (IS("flood")) say_int(context, 0);
    return IS("recurse") ? recurse(context, 0) : 0;
}

int main(int argc, char **argv) { return lucid_main(argc, argv, image, entry); }
