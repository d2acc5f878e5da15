/* A damaged case gets an error that names the place. */
#include "../support/allocations.h"
#include "case.h"

static void replace(const char *name, const char *old, const char *new) {
    char path[128];
    pcr_format(path, sizeof path, "case/%s", name);
    pcrem_buffer *text = nullptr, *changed = nullptr;
    assert_ok(pcr_file_load(path, 1 << 20, &text));
    assert_ok(pcr_buffer_create(&changed));
    const char *found = memmem(text->data, (size_t)text->size, old, strlen(old));
    check_that(found, "%s lacks '%s'", path, old);
    pcr_buffer_append(changed, text->data, found - text->data);
    pcr_buffer_print(changed, "%s", new);
    found += strlen(old);
    pcr_buffer_append(changed, found, text->data + text->size - found);
    put_file(name, changed->data, changed->size, false);
    pcr_release(text);
    pcr_release(changed);
}

TEST(each_fault_is_named_with_its_file) {
    const case_form text = {}, binary = {.binary = true}, collated = {.layout = COLLATED};
    const struct {
        case_form form;
        const char *name, *old, *new, *message;
    } faults[] = {
        {text, "0.5/T", "(\n0.", "(\nabc0.",
         "line 19: expected item 1 of 50 to be a number, but found 'abc"},
        {text, "1/T", "(\n0.", "(\n0,", "item 1 of 50 to be a number, but found '0,"},
        {text, "0.5/T", "50\n(", "51\n(\n1", "has 51 values, but its mesh has 50 cells"},
        {text, "0.5/T", "50\n(", "50\n(\n1", "does not end after its 50 items"},
        {text, "0.5/T", "(\n0.", "(\n//", "item 50 of 50 to be a number, but found ')'"},
        {text, "0.5/T", "50\n(", "2000000000\n(", "cannot hold its list of 2000000000 items"},
        {text, "0.5/T", "50\n(", "99999999999999\n(", "past the limit"},
        {text, "0.5/T", "; }\n}", ";", "cut short"},
        {text, "0.5/T", "boundaryField", "internalField 1; boundaryField", "'internalField' twice"},
        {text, "0.5/T", "List<scalar>", "List<label>", "not of the type"},
        {text, "0.5/T", "FoamFile", "<html>", "expected a FoamFile header"},
        {text, "0.5/U", "\n(0.", "\n(1 0.", "item 1 of 50 to be a vector"},
        {binary, "0.5/T", "50\n(", "49\n(", "does not end after its 49 items"},
        {binary, "0.5/T", "50\n(", "500000000\n(", "cannot hold its list"},
        {binary, "0.5/T", "scalar=64", "scalar=32", "format or arch is wrong"},
        {binary, "0.5/T", "scalar=64", "scalar=128", "only 32 and 64 bits"},
        {binary, "0.5/T", "format binary", "format ascii", "line"},
        {text, "constant/polyMesh/faces", "3(0 2 1)", "3(0 2 200)",
         "face 0 needs three or more of the mesh's 200 points"},
        {text, "constant/polyMesh/faces", "200\n(", "201\n(",
         "201 faces, but there are 200 owners"},
        {text, "constant/polyMesh/owner", "(\n0", "(\n2000000000", "200 faces cannot bound"},
        {text, "constant/polyMesh/owner", "object x;", "note \"nCells:900000000\";",
         "more cells than"},
        {collated, "processors3/0.5/T", "Processor2\n\n", "\n9", "cut short inside a block"},
        {collated, "processors3/constant/polyMesh/cellProcAddressing", "\n48\n", "\n45\n",
         "cell 45 is named twice"},
    };
    for (int64_t i = 0; i < PCR_COUNT(faults); i++) {
        put_case(faults[i].form);
        replace(faults[i].name, faults[i].old, faults[i].new);
        assert_fails(try_reading_all(""), PCREM_ERR_FORMAT, faults[i].message);
        assert_non_null(strstr(pcrem_last_error(), faults[i].name));
    }
    /* No fault in a file of a few kilobytes may ask for much memory. */
    assert_true(test_allocations.largest < 1 << 24);
}

TEST(a_wrong_checksum_is_found) {
    put_case((case_form){.gzipped = true});
    pcrem_buffer *packed = nullptr;
    assert_ok(pcr_file_load("case/0.5/T.gz", 1 << 20, &packed));
    packed->data[packed->size - 6] ^= 1;
    put_file("0.5/T.gz", packed->data, packed->size, false);
    pcr_release(packed);
    assert_fails(try_reading_all(""), PCREM_ERR_FORMAT, "T.gz: the gzipped file is corrupt");
}

TEST(missing_parts_of_a_case_are_named) {
    put_case((case_form){.layout = PROCESSORS});
    remove_tree("case/processor1");
    assert_fails(try_reading_all(""), PCREM_ERR_IO, "no directory for processor 1 of 3");
    put_case((case_form){.layout = PROCESSORS});
    remove_tree("case/processor2");
    assert_fails(try_reading_all(""), PCREM_ERR_FORMAT, "is a processor's directory missing?");
    put_case((case_form){});
    remove_tree("case/constant");
    assert_fails(try_reading_all(""), PCREM_ERR_IO, "mesh is needed");
    remove_tree("case");
    put_mesh((case_form){});
    assert_fails(try_reading_all(""), PCREM_ERR_DATA, "no time directories");
}

static pcrem_status load_and_save(void) {
    pcrem_dataset *data = nullptr, *view = nullptr;
    pcrem_status status = pcrem_dataset_load("case", nullptr, &data);
    if (status == PCREM_OK)
        status = pcrem_dataset_read(data, "x", 0, 1, PCREM_FLOAT64, &(double){}, 1);
    if (status == PCREM_OK)
        status = pcrem_dataset_select(data, 1, (const char *[]){"N2"}, &view);
    if (status == PCREM_OK)
        status = pcrem_dataset_save_fields(view, "case", nullptr);
    pcrem_dataset_destroy(&view);
    pcrem_dataset_destroy(&data);
    return status;
}

TEST(any_allocation_may_fail) {
    const case_form form = {.layout = COLLATED};
    put_mesh(form);
    put_field(form, 1, "O2", nullptr);
    put_field(form, 1, "Ydefault", nullptr);
    put_text("constant/physicalProperties", "defaultSpecie N2; species (O2 H2 N2);");
    FAIL_EACH(load_and_save());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        case_test(each_fault_is_named_with_its_file),
        case_test(a_wrong_checksum_is_found),
        case_test(missing_parts_of_a_case_are_named),
        case_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
