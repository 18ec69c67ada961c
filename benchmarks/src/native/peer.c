// game.rs in C. It answers each line of input, such as `step(60)`, with its CPU seconds and its sum.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "mantlet.h"

enum { MOST_RAYS = 1 << 17, MOST_CROSSINGS = 1 << 21, MOST_EVENTS = 1 << 16, MOST_BYTES = 1 << 24, MOST_HITS = 256 };

static MantletContext *context;
static MantletUnitTypeId type;
static MantletMeshId mesh;
static MantletPoseId pose;
static MantletShot shot;
static MantletBattleId battle, snapshot;

static char small_pack[4096], front_pack[4096];
static MantletRay rays[MOST_RAYS];
static uint32_t offsets[MOST_RAYS + 1];
static MantletCrossing crossings[MOST_CROSSINGS];
static MantletShotSummary summaries[MOST_RAYS];
static MantletHit hits[MOST_HITS];
static MantletEvent events[MOST_EVENTS];
static uint8_t bytes[MOST_BYTES];

static void check(MantletStatus status) {
    if (status == MANTLET_STATUS_OK) return;
    fprintf(stderr, "a call failed with status %d: %s\n", (int)status, mantlet_last_error(context));
    exit(1);
}

static void read_file(const char *path, void *into, size_t most) {
    FILE *file = fopen(path, "rb");
    if (!file || fread(into, 1, most, file) == most) exit(1);
    fclose(file);
}

static double load_pack(void) {
    MantletContext *own = mantlet_create_context();
    MantletUnitTypeId ace;
    MantletUnitId unit;
    double reload_s;
    check(mantlet_load_text(own, small_pack));
    check(mantlet_find_unit_type(own, "ace", &ace));
    check(mantlet_create_unit(own, ace, 1, 0, &unit));
    check(mantlet_unit_stat(own, unit, MANTLET_STAT_RELOAD, 0, &reload_s));
    mantlet_destroy_context(&own);
    return reload_s;
}

static double take_shots(uint32_t count) {
    double sum = 0;
    for (uint32_t first = 0, found; first < count; first += 4) {
        MantletUnitId unit;
        MantletPassage passage;
        check(mantlet_create_unit(context, type, 1, 0, &unit));
        for (uint32_t i = first; i < first + 4; i++) {
            shot.ray = rays[i];
            check(mantlet_unit_take_shot(context, unit, pose, &shot, &passage));
            check(mantlet_last_hits(context, hits, MOST_HITS, &found));
            for (uint32_t hit = 0; hit < found; hit++) sum += hits[hit].effective_mm;
        }
        check(mantlet_destroy_unit(context, unit));
    }
    return sum;
}

static void start(const char *scenario, uint32_t seed) {
    // The first time, there are none to free.
    mantlet_destroy_battle(context, battle);
    mantlet_destroy_battle(context, snapshot);
    check(mantlet_create_battle(context, scenario, seed, &battle));
    check(mantlet_battle_clone(context, battle, &snapshot));
}

static double play(const char *job, uint32_t count) {
    double sum = 0;
    uint32_t found;
    if (!strcmp(job, "crossings")) {
        check(mantlet_mesh_crossings_batch(context, mesh, rays, count, offsets, count + 1, crossings, MOST_CROSSINGS,
                                           &found));
        sum = found + crossings[found - 1].distance;
    } else if (!strcmp(job, "shots")) {
        check(mantlet_pose_shoot_batch(context, pose, &shot, rays, count, summaries, count));
        for (uint32_t i = 0; i < count; i += 100) sum += summaries[i].effective_mm;
    } else if (!strcmp(job, "pack")) {
        while (count--) sum += load_pack();
    } else if (!strcmp(job, "ray")) {
        for (uint32_t i = 0; i < count; i++) {
            check(mantlet_mesh_crossings(context, mesh, rays + i, 1e9, crossings, MOST_CROSSINGS, &found));
            for (uint32_t at = 0; at < found; at++) sum += crossings[at].distance;
        }
    } else if (!strcmp(job, "shot")) {
        sum = take_shots(count);
    } else if (!strcmp(job, "step")) {
        while (count--) {
            check(mantlet_battle_step(context, battle, NULL, 0));
            check(mantlet_battle_events(context, battle, events, MOST_EVENTS, &found));
            for (uint32_t i = 0; i < found; i++) sum += events[i].kind == MANTLET_EVENT_KIND_FIRED;
        }
    } else if (!strcmp(job, "copy")) {
        while (count--) {
            check(mantlet_battle_copy_from(context, snapshot, battle));
            check(mantlet_battle_copy_from(context, battle, snapshot));
        }
    } else if (!strcmp(job, "save")) {
        while (count--) {
            check(mantlet_battle_save(context, battle, bytes, MOST_BYTES, &found));
            check(mantlet_battle_load(context, battle, bytes, found));
            sum += found;
        }
    } else if (!strcmp(job, "hash")) {
        uint64_t hash;
        check(mantlet_battle_hash(context, battle, &hash));
        sum = (uint32_t)hash;
    } else {
        start(strcmp(job, "duel") ? "front" : "tank-duel", count);
    }
    return sum;
}

int main(void) {
    read_file("rays.bin", rays, sizeof rays);
    read_file("small.toml", small_pack, sizeof small_pack);
    read_file("front.toml", front_pack, sizeof front_pack);
    context = mantlet_create_context();
    check(mantlet_load_text(context, front_pack));
    check(mantlet_find_unit_type(context, "medium", &type));
    check(mantlet_find_shell(context, "75mm-shot", &shot.shell));
    check(mantlet_create_part_mesh(context, type, 0, &mesh));
    check(mantlet_create_pose(context, type, &pose));

    char job[16];
    for (unsigned count; scanf(" %15[a-z](%u)", job, &count) == 2;) {
        clock_t before = clock();
        double sum = play(job, count);
        printf("%g %.17g\n", (double)(clock() - before) / CLOCKS_PER_SEC, sum);
        fflush(stdout);
    }
    mantlet_destroy_context(&context);
    return 0;
}
