// tests RANGE_PACK [PINNED_HASHES]. Without the hashes, no whole fight is played.
#include "check.h"

MantletContext *context;
const MantletFrame AT_ORIGIN = {{0, 0, 0}, {0, 0, 0, 1}};

void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, what, mantlet_last_error(context));
    exit(1);
}

bool is_near(double value, double expected) {
    return fabs(value - expected) <= 1e-9 * (1 + fabs(expected));
}

bool is_named(MantletName name, const char *text) {
    const char *own;
    OK(mantlet_name_text(context, name, &own));
    return strcmp(own, text) == 0;
}

MantletUnitTypeId type_of(const char *name) {
    MantletUnitTypeId type;
    OK(mantlet_find_unit_type(context, name, &type));
    return type;
}

MantletPoseId pose_of(const char *type) {
    MantletPoseId pose;
    OK(mantlet_create_pose(context, type_of(type), &pose));
    return pose;
}

MantletUnitId unit_of(const char *type) {
    MantletUnitId unit;
    OK(mantlet_create_unit(context, type_of(type), 1, 0, &unit));
    return unit;
}

MantletShot shot_at(const char *shell, double x, double y) {
    MantletShot shot = {.ray = {{x, y, 100}, {0, 0, -3}}};
    OK(mantlet_find_shell(context, shell, &shot.shell));
    return shot;
}

static FILE *open_file(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    return file;
}

int main(int argc, char **argv) {
    static const char wall[] = "v -1 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 -2\nf 1 2 3\nf 2 4 3\nf 4 1 3\nf 1 4 2\n";
    static const char modeled[] = "format = 1\n[tank.modeled]\nmodel.file = 'Wall.obj'\narmor = '10 mm'\n";
    uint8_t range[4096];
    CHECK(argc >= 2);
    FILE *file = open_file(argv[1]);
    uint32_t size = (uint32_t)fread(range, 1, sizeof range, file);
    fclose(file);

    context = mantlet_create_context();
    OK(mantlet_add_file(context, "range.toml", range, size));
    OK(mantlet_add_file(context, "tanks\\Modeled.TOML", (const uint8_t *)modeled, COUNT(modeled) - 1));
    OK(mantlet_add_file(context, "tanks/Wall.obj", (const uint8_t *)wall, COUNT(wall) - 1));
    OK(mantlet_load_pack(context));

    test_functions();
    test_units();
    test_battles();
    if (argc == 3) {
        test_hashes(file = open_file(argv[2]));
        fclose(file);
    }
    test_mistakes();

    // This frees all that the tests have left, or valgrind says so.
    mantlet_destroy_context(&context);
    CHECK(context == NULL);
    return 0;
}
