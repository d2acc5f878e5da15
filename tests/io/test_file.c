#include "scratch.h"

#include "core/numbers.h"
#include "core/random.h"
#include "core/table.h"

#include <sys/stat.h>

static pcrem_buffer *buffer_of(const char *text, int repeats) {
    pcrem_buffer *buffer = nullptr;
    assert_ok(pcr_buffer_create(&buffer));
    for (int i = 0; i < repeats; i++)
        pcr_buffer_print(buffer, "%s", text);
    return buffer;
}

static pcrem_status save_text(const char *path, const char *text) {
    const pcrem_buffer *buffer = buffer_of(text, 1);
    const pcrem_status status = pcr_files_save(1, &path, &buffer);
    pcr_release(buffer);
    return status;
}

TEST(a_full_disk_leaves_every_old_file_as_it_was) {
    write_text("first", "old");
    const char *paths[] = {"first", "second"};
    const pcrem_buffer *contents[] = {buffer_of("new", 1), buffer_of("long", 1000)};
    limit_file_size(100);
    const pcrem_status status = pcr_files_save(2, paths, contents);
    limit_file_size(RLIM_INFINITY);
    assert_fails(status, PCREM_ERR_IO, "cannot write second");
    assert_file_holds("first", "old");
    assert_int_equal(count_files(), 1);

    assert_ok(pcr_files_save(2, paths, contents));
    assert_file_holds("first", "new");
    assert_int_equal(count_files(), 2);
    pcr_release(contents[0]);
    pcr_release(contents[1]);
}

TEST(saving_keeps_links_and_permissions) {
    write_text("private", "old");
    assert_int_equal(chmod("private", 0600) | symlink("private", "link"), 0);
    const mode_t old_mask = umask(022);
    assert_ok(save_text("link", "new"));
    assert_ok(save_text("fresh", "new"));
    umask(old_mask);
    assert_file_holds("private", "new");
    struct stat facts;
    assert_true(stat("private", &facts) == 0 && (facts.st_mode & 0777) == 0600);
    assert_true(stat("fresh", &facts) == 0 && (facts.st_mode & 0777) == 0644);
}

TEST(only_regular_files_are_read_or_replaced) {
    pcrem_buffer *contents = nullptr;
    assert_int_equal(mkfifo("pipe", 0600) | mkdir("folder", 0700), 0);
    assert_fails(save_text("pipe", "x"), PCREM_ERR_IO, "not a regular file");
    assert_fails(save_text("folder", "x"), PCREM_ERR_IO, "a directory");
    assert_fails(save_text("missing/file", "x"), PCREM_ERR_IO, "missing/file");
    assert_fails(pcr_file_load("pipe", 9, &contents), PCREM_ERR_IO, "not a regular file");
    assert_fails(pcr_file_load("missing", 9, &contents), PCREM_ERR_IO, "cannot read missing");
    write_text("ten", "0123456789");
    assert_fails(pcr_file_load("ten", 9, &contents), PCREM_ERR_FORMAT, "the limit is 9");
}

TEST(a_table_keeps_text_as_text_and_numbers_exact) {
    const char *names[] = {"C5H5O(1,3)", "=1+1", "a \"b\"", "@x,y"};
    const double numbers[] = {0.1, 0.1 + 0.2, -NAN, -INFINITY};
    pcrem_table *table = pcr_table_new("name", "value");
    for (int i = 0; i < 4; i++) {
        pcr_table_add_text(table, names[i]);
        pcr_table_add_number(table, numbers[i]);
    }
    assert_ok(pcr_table_finish(table, &table));
    assert_ok(pcrem_table_save(table, "table.csv"));
    assert_file_holds("table.csv", "name,value\n"
                                   "\"C5H5O(1,3)\",0.1\n"
                                   "'=1+1,0.30000000000000004\n"
                                   "\"a \"\"b\"\"\",nan\n"
                                   "\"'@x,y\",-inf\n");
    assert_fails(pcrem_table_save(table, nullptr), PCREM_ERR_ARGUMENT, "path is null");
    pcrem_table_destroy(&table);
}

enum { SCRIBBLED_SIZE = 3 << 20 };

/* Short and long writes, which go on, skip ahead or go back; and the same to a copy in memory. */
static pcrem_status scribble(const void *copy, pcr_sink *sink) {
    static char bytes[SCRIBBLED_SIZE];
    for (int i = 0; i < SCRIBBLED_SIZE; i++)
        bytes[i] = (char)(i % 251);
    pcr_sink_expect(sink, SCRIBBLED_SIZE);
    for (uint64_t i = 0; i < 400; i++) {
        const int64_t size = (int64_t)(pcr_random(1, i) % (i % 16 ? 3000 : 1500000));
        const int64_t leap = i % 3 ? 0 : (int64_t)(pcr_random(2, i) % 8000) - 6000;
        sink->position = pcr_max(0, sink->position + leap) % (SCRIBBLED_SIZE - size);
        if (i == 399)
            sink->position = SCRIBBLED_SIZE - size;
        memcpy((char *)copy + sink->position, bytes + i, (size_t)size);
        pcr_sink_write(sink, bytes + i, size);
    }
    return PCREM_OK;
}

TEST(gathered_writes_land_where_and_in_the_order_that_they_were_made) {
    static char expected[SCRIBBLED_SIZE];
    pcrem_buffer *saved = nullptr;
    assert_ok(pcr_file_save_with("scribbled", scribble, expected));
    assert_ok(pcr_file_load("scribbled", SCRIBBLED_SIZE, &saved));
    assert_int_equal(saved->size, SCRIBBLED_SIZE);
    assert_memory_equal(saved->data, expected, SCRIBBLED_SIZE);
    pcr_release(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_full_disk_leaves_every_old_file_as_it_was),
        scratch_test(saving_keeps_links_and_permissions),
        scratch_test(gathered_writes_land_where_and_in_the_order_that_they_were_made),
        scratch_test(only_regular_files_are_read_or_replaced),
        scratch_test(a_table_keeps_text_as_text_and_numbers_exact),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
