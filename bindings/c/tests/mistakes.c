// What a caller gets wrong gives an error that names it, and changes nothing.
#include "check.h"

static void null_pointers(void) {
    MantletPoseId pose = pose_of("crate");
    MantletShot shot = shot_at("dart", 0, 1);
    MantletPassage passage;
    MantletHit hit;
    uint32_t count;
    CHECK(mantlet_pose_shoot(NULL, pose, &shot, &passage) == MANTLET_STATUS_BAD_POINTER);
    CHECK(strstr(mantlet_last_error(NULL), "null"));
    FAILS(mantlet_pose_shoot(context, pose, NULL, &passage), BAD_POINTER, "`shot`");
    FAILS(mantlet_pose_shoot(context, pose, &shot, NULL), BAD_POINTER, "`passage`");
    FAILS(mantlet_pose_set(context, pose, &AT_ORIGIN, NULL, 1), BAD_POINTER, "`aims`");
    FAILS(mantlet_last_hits(context, NULL, 1, &count), BAD_POINTER, "`hits`");
    FAILS(mantlet_last_hits(context, &hit, 1, NULL), BAD_POINTER, "`count`");
    FAILS(mantlet_find_shell(context, NULL, &shot.shell), BAD_POINTER, "`name`");
    FAILS(mantlet_create_unit(context, type_of("crate"), 1, 0, NULL), BAD_POINTER, "`unit`");
    mantlet_destroy_context(NULL);
}

static void stale_ids(void) {
    MantletPoseId old = pose_of("crate");
    MantletShot shot = shot_at("dart", 0, 1);
    MantletPassage passage;
    OK(mantlet_destroy_pose(context, old));
    MantletPoseId in_its_slot = pose_of("crate");
    FAILS(mantlet_pose_shoot(context, old, &shot, &passage), STALE_ID, "pose");
    FAILS(mantlet_destroy_pose(context, old), STALE_ID, "pose");
    FAILS(mantlet_destroy_pose(context, (MantletPoseId){0}), STALE_ID, "pose");
    FAILS(mantlet_destroy_unit(context, (MantletUnitId){in_its_slot.bits}), STALE_ID, "unit");
    FAILS(mantlet_pose_shoot(context, in_its_slot, &(MantletShot){.ray = shot.ray}, &passage), STALE_ID, "shell");
    FAILS(mantlet_unit_take_shot(context, unit_of("medium"), in_its_slot, &shot, &passage), INVALID, "`crate`");

    MantletContext *other = mantlet_create_context();
    OK(mantlet_find_shell(other, "m72", &shot.shell));
    FAILS(mantlet_pose_shoot(context, in_its_slot, &shot, &passage), STALE_ID, "shell");
    mantlet_destroy_context(&other);
    mantlet_destroy_context(&other);
    CHECK(mantlet_load_pack(other) == MANTLET_STATUS_BAD_POINTER);
}

static void numbers_that_are_none(double bad) {
    MantletUnitId unit = unit_of("medium");
    MantletPoseId pose = pose_of("medium");
    MantletPassage passage;
    MantletShot shot = shot_at("dart", 0, 1);
    double *fields[] = {&shot.ray.origin.x, &shot.ray.direction.y, &shot.flown_m, &shot.speed_m_s,
                        &shot.luck.penetration, &shot.luck.damage, &shot.wear.share};
    shot.luck.is_rolled = shot.wear.is_worn = true;
    for (uint32_t i = 0; i < COUNT(fields); i++) {
        *fields[i] = bad;
        FAILS(mantlet_unit_take_shot(context, unit, pose, &shot, &passage), INVALID, "not");
        *fields[i] = 0;
    }
    MantletRay rays[] = {shot.ray, {{0, bad, 0}, {0, 0, 1}}};
    MantletShotSummary summaries[2];
    FAILS(mantlet_pose_shoot_batch(context, pose, &shot, rays, 2, summaries, 2), INVALID, "ray 1");
    FAILS(mantlet_pose_set(context, pose, &(MantletFrame){.rotation = {bad, 0, 0, 1}}, NULL, 0), INVALID, "rotation");
    FAILS(mantlet_pose_set(context, pose, &AT_ORIGIN, &(MantletAim){0, bad}, 1), INVALID, "pitch");
    FAILS(mantlet_unit_advance(context, unit, bad), INVALID, "time");
    FAILS(mantlet_unit_work_guns(context, unit, &AT_ORIGIN, bad, 0, 1), INVALID, "speed");
    FAILS(mantlet_unit_aim(context, unit, 0, &(MantletMark){.point = {bad, 0, 0}}), INVALID, "mark");
    FAILS(mantlet_shell_fly(context, shot.shell, &(MantletFlight){.velocity = {bad, 0, 0}}), INVALID, "velocity");
    MantletMeshId mesh;
    FAILS(mantlet_create_mesh(context, &(MantletVec3){bad, 0, 0}, 1, NULL, 0, &mesh), INVALID, "vertex 0");
}

static void wrong_sizes_and_indices(void) {
    MantletUnitId unit = unit_of("medium");
    MantletPoseId pose = pose_of("medium");
    MantletShot shot = shot_at("dart", 0, 1);
    MantletVec3 corner = {0, 0, 0};
    MantletAim aims[9] = {{0, 0}};
    MantletMeshId mesh;
    uint32_t indices[] = {0, 0, 1}, count;
    double value;
    const char *text;
    FAILS(mantlet_create_mesh(context, &corner, 1, indices, 2, &mesh), INVALID, "three for each");
    FAILS(mantlet_create_mesh(context, &corner, 1, indices, 3, &mesh), INVALID, "vertex 1");
    FAILS(mantlet_create_mesh(context, &corner, (uint32_t)-1, NULL, 0, &mesh), INVALID, "cannot hold");
    FAILS(mantlet_create_part_mesh(context, type_of("crate"), 9, &mesh), INVALID, "no part 9");
    OK(mantlet_create_part_mesh(context, type_of("crate"), 0, &mesh));
    FAILS(mantlet_mesh_crossings_batch(context, mesh, &shot.ray, 1, indices, 1, NULL, 0, &count), INVALID, "needs 2");
    FAILS(mantlet_pose_shoot_batch(context, pose, &shot, &shot.ray, 1, NULL, 0), INVALID, "needs 1");
    FAILS(mantlet_pose_set(context, pose, &AT_ORIGIN, aims, COUNT(aims)), INVALID, "not 9");
    FAILS(mantlet_pose_set_parts(context, pose, &AT_ORIGIN, 1), INVALID, "not 1");
    FAILS(mantlet_unit_stat(context, unit, 99, 0, &value), INVALID, "no stat 99");
    FAILS(mantlet_unit_stat(context, unit, MANTLET_STAT_RELOAD, 1, &value), INVALID, "no gun 1");
    FAILS(mantlet_unit_stat(context, unit_of("knight"), MANTLET_STAT_RELOAD, 0, &value), INVALID, "no gun 0");
    OK(mantlet_unit_stat(context, unit_of("knight"), MANTLET_STAT_TOP_SPEED, 0, &value));
    FAILS(mantlet_unit_fire(context, unit, 1, &AT_ORIGIN, &shot, 1, &count), INVALID, "no gun 1");
    FAILS(mantlet_unit_set_hp(context, unit, 1 << 16, 0), INVALID, "no component 65536");
    FAILS(mantlet_unit_post(context, unit, 77, MANTLET_NONE), INVALID, "station 77");
    FAILS(mantlet_name_text(context, (MantletName){1 << 30}, &text), INVALID, "no name");
}

static void a_bad_command_plays_no_tick(void) {
    MantletCommand bad[] = {{.order = 99},
                            {.order = MANTLET_ORDER_DRIVE, .throttle = NAN},
                            {.order = MANTLET_ORDER_DRIVE, .unit = 2},
                            {.order = MANTLET_ORDER_FLY},
                            {.order = MANTLET_ORDER_FIRE, .gun = 256},
                            {.order = MANTLET_ORDER_GUARD, .defense = 3}};
    MantletBattleId battle;
    MantletBattleInfo info;
    OK(mantlet_create_battle(context, "tank-duel", 1, &battle));
    for (uint32_t i = 0; i < COUNT(bad); i++) FAILS(mantlet_battle_step(context, battle, bad + i, 1), INVALID, "");
    FAILS(mantlet_battle_load(context, battle, (const uint8_t *)"junk", 4), INVALID, "not a saved fight");
    OK(mantlet_battle_info(context, battle, &info));
    CHECK(info.tick == 0 && info.winner == MANTLET_NONE);
}

static void bad_packs_and_names(void) {
    MantletShellId shell;
    uint32_t before, after;
    FAILS(mantlet_find_shell(context, "dard", &shell), BAD_PACK, "dart");
    FAILS(mantlet_find_shell(context, "\xff", &shell), INVALID, "UTF-8");
    FAILS(mantlet_load_text(context, "format = 1\n[shell.x]\nmas = 1"), BAD_PACK, "pack.toml:3");
    FAILS(mantlet_load_pack(context), BAD_PACK, ".toml");

    // A definition outlives its pack.
    OK(mantlet_find_shell(context, "dart", &shell));
    FAILS(mantlet_list(context, "shell", NULL, 0, &before), TOO_SMALL, "`names`");
    OK(mantlet_unload_packs(context));
    FAILS(mantlet_list(context, "shell", NULL, 0, &after), TOO_SMALL, "`names`");
    double speed;
    OK(mantlet_shell_speed(context, shell, &speed));
    CHECK(after == before - 2 && speed == 1000);
}

void test_mistakes(void) {
    null_pointers();
    stale_ids();
    numbers_that_are_none(NAN);
    numbers_that_are_none(INFINITY);
    numbers_that_are_none(-1e300);
    wrong_sizes_and_indices();
    a_bad_command_plays_no_tick();
    bad_packs_and_names();
}
