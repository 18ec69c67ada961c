// batches TYPE SHELL RAYS_FILE: for each line of input, times one batch and prints its seconds and its sum.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "mantlet.h"

enum { MOST_RAYS = 1 << 17, MOST_CROSSINGS = 1 << 21 };

static MantletContext *context;
static MantletRay rays[MOST_RAYS];
static uint32_t offsets[MOST_RAYS + 1];
static MantletCrossing crossings[MOST_CROSSINGS];
static MantletShotSummary summaries[MOST_RAYS];

static void check(MantletStatus status) {
    if (status == MANTLET_STATUS_OK) return;
    fprintf(stderr, "%s\n", mantlet_last_error(context));
    exit(1);
}

int main(int argc, char **argv) {
    FILE *file = argc == 4 ? fopen(argv[3], "rb") : NULL;
    if (!file) return 1;
    uint32_t ray_count = (uint32_t)fread(rays, sizeof *rays, MOST_RAYS, file);
    fclose(file);

    MantletUnitTypeId type;
    MantletMeshId mesh;
    MantletPoseId pose;
    MantletShot shot = {.flown_m = 0};
    context = mantlet_create_context();
    check(mantlet_find_unit_type(context, argv[1], &type));
    check(mantlet_find_shell(context, argv[2], &shot.shell));
    check(mantlet_create_part_mesh(context, type, 0, &mesh));
    check(mantlet_create_pose(context, type, &pose));

    for (char job[16]; fgets(job, sizeof job, stdin);) {
        uint32_t count = ray_count;
        bool shoots = job[0] == 's';
        clock_t start = clock();
        check(shoots ? mantlet_pose_shoot_batch(context, pose, &shot, rays, ray_count, summaries, ray_count)
                     : mantlet_mesh_crossings_batch(context, mesh, rays, ray_count, offsets, ray_count + 1,
                                                    crossings, MOST_CROSSINGS, &count));
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC, sum = 0;
        for (uint32_t i = 0; i < count; i++) sum += shoots ? summaries[i].effective_mm : crossings[i].distance;
        printf("%g %.17g\n", seconds, sum);
        fflush(stdout);
    }
    mantlet_destroy_context(&context);
    return 0;
}
