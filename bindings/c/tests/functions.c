// Crossings, shots, flight, forces and blades.
#include "check.h"

static void a_shared_edge_is_crossed_once(void) {
    MantletVec3 corners[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3}, count;
    MantletMeshId mesh;
    OK(mantlet_create_mesh(context, corners, COUNT(corners), indices, COUNT(indices), &mesh));

    MantletRay ray = {{0, 0, 2000}, {0, 0, -5}};
    MantletCrossing found[2];
    OK(mantlet_mesh_crossings(context, mesh, &ray, INFINITY, found, COUNT(found), &count));
    CHECK(count == 1 && found[0].distance == 2000 && found[0].cosine == 1);
    OK(mantlet_mesh_crossings(context, mesh, &ray, 1999, NULL, 0, &count));
    CHECK(count == 0);
    OK(mantlet_destroy_mesh(context, mesh));
}

static void batches_give_what_single_calls_do(void) {
    enum { RAYS = 700 };
    static MantletRay rays[RAYS];
    static MantletCrossing all[2 * RAYS];
    static MantletShotSummary summaries[RAYS];
    uint32_t offsets[RAYS + 1], count, needed;
    // From x = -1.745 to 1.75, so 400 meet the crate.
    for (int i = 0; i < RAYS; i++) rays[i] = (MantletRay){{(i - 349.5) / 200, 1, 9 + i}, {0, 0, -1}};

    MantletMeshId mesh;
    OK(mantlet_create_part_mesh(context, type_of("crate"), 0, &mesh));
    FAILS(mantlet_mesh_crossings_batch(context, mesh, rays, RAYS, offsets, RAYS + 1, all, 7, &needed),
          TOO_SMALL, "7 of 800");
    OK(mantlet_mesh_crossings_batch(context, mesh, rays, RAYS, offsets, RAYS + 1, all, needed, &count));
    CHECK(count == 800 && offsets[0] == 0 && offsets[RAYS] == count);

    MantletPoseId pose = pose_of("crate");
    MantletShot shot = {.shell = shot_at("dart", 0, 0).shell};
    OK(mantlet_pose_shoot_batch(context, pose, &shot, rays, RAYS, summaries, RAYS));
    for (int i = 0; i < RAYS; i += 7) {
        MantletCrossing own[2];
        OK(mantlet_mesh_crossings(context, mesh, &rays[i], INFINITY, own, 2, &count));
        CHECK(offsets[i + 1] - offsets[i] == count && !memcmp(own, all + offsets[i], count * sizeof *own));

        MantletPassage passage;
        shot.ray = rays[i];
        OK(mantlet_pose_shoot(context, pose, &shot, &passage));
        CHECK(summaries[i].outcome == passage.outcome && summaries[i].hit_count == count);
        NEAR(summaries[i].distance_m, count ? 8 + i : 0);
        NEAR(summaries[i].effective_mm, count ? 40 : 0);
    }
}

static void a_slope_adds_to_the_armor(void) {
    MantletPoseId pose = pose_of("crate");
    MantletShot shot = shot_at("dart", 0, 1);
    MantletFrame root = mantlet_facing((MantletVec3){0, 0, 0}, PI / 6);
    MantletPassage passage;
    MantletHit hits[4];
    uint32_t count;
    OK(mantlet_pose_set(context, pose, &root, NULL, 0));
    OK(mantlet_pose_shoot(context, pose, &shot, &passage));
    OK(mantlet_last_hits(context, hits, COUNT(hits), &count));

    double effective = 40 / cos(PI / 6);
    CHECK(passage.outcome == MANTLET_OUTCOME_PENETRATED && passage.hit_count == 2 && count == 2);
    CHECK(hits[0].entering && !hits[1].entering && hits[0].role == MANTLET_ROLE_ARMOR);
    CHECK(is_named(hits[0].part, "body") && is_named(hits[0].zone, "front"));
    MantletName back;
    OK(mantlet_name(context, "Back", &back));
    CHECK(hits[1].zone.index == back.index);
    NEAR(hits[0].angle, PI / 6);
    NEAR(hits[0].normal.x, -0.5);
    NEAR(hits[0].effective_mm, effective);
    NEAR(hits[1].penetration_mm, 100 - effective);

    // What is left of it cannot get into a second crate.
    CHECK(passage.flies_on);
    NEAR(passage.onward.wear.share, 1 - 2 * effective / 100);
    NEAR(passage.onward.flown_m, 100 + 1 / cos(PI / 6));
    shot = passage.onward;
    root = (MantletFrame){{0, 0, -10}, {0, 0, 0, 2}};
    OK(mantlet_pose_set_parts(context, pose, &root, 1));
    OK(mantlet_pose_shoot(context, pose, &shot, &passage));
    CHECK(passage.outcome == MANTLET_OUTCOME_STOPPED && !passage.flies_on);

    MantletLine lines[200];
    OK(mantlet_last_path(context, 5, lines, COUNT(lines), &count));
    CHECK(count == 1 && lines[0].kind == MANTLET_LINE_KIND_STOPPED);
    NEAR(lines[0].to.z, -9);
    OK(mantlet_pose_lines(context, pose, lines, COUNT(lines), &count));
    uint32_t edges = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (lines[i].kind != MANTLET_LINE_KIND_ARMOR) continue;
        NEAR(fabs(lines[i].from.z + 10), 1);
        edges++;
    }
    CHECK(edges == 12);
}

static void a_model_comes_from_memory(void) {
    MantletShot shot = shot_at("dart", 0, 0.5);
    MantletPassage passage;
    OK(mantlet_pose_shoot(context, pose_of("modeled"), &shot, &passage));
    CHECK(passage.outcome == MANTLET_OUTCOME_PENETRATED && passage.hit_count == 2);
}

static void a_turret_turns_to_the_right(void) {
    MantletPoseId pose = pose_of("medium");
    MantletFrame frames[8];
    uint32_t turret, count;
    OK(mantlet_pose_set(context, pose, &AT_ORIGIN, &(MantletAim){.yaw = 1}, 1));
    OK(mantlet_unit_type_find(context, type_of("medium"), MANTLET_MEMBER_PART, "Turret", &turret));
    OK(mantlet_pose_parts(context, pose, frames, COUNT(frames), &count));
    NEAR(frames[turret].rotation.y / frames[turret].rotation.w, -tan(0.5));
}

static void a_shell_without_drag_flies_a_parabola(void) {
    MantletShellId dart = shot_at("dart", 0, 0).shell;
    MantletFlight flight = {.flown_m = 0};
    OK(mantlet_shell_speed(context, dart, &flight.velocity.z));
    for (int i = 0; i < 50; i++) OK(mantlet_shell_fly(context, dart, &flight));
    NEAR(flight.position.z, 1000 * flight.time_s);
    NEAR(flight.position.y, -0.5 * 9.81 * flight.time_s * flight.time_s);

    MantletLead lead;
    MantletMark gun = {.point = {0, 0, 0}}, target = {.point = {0, 0, 1000}, .velocity = {10, 0, 0}};
    OK(mantlet_shell_lead(context, dart, &gun, &target, &lead));
    CHECK(lead.reaches && fabs(lead.aim_point.x - 10) < 0.05 && fabs(lead.aim_point.y - 4.9) < 0.05);
}

static void a_dead_engine_turns_a_ship(void) {
    MantletUnitId ship = unit_of("goldfish");
    MantletBodyState body = {.frame = AT_ORIGIN};
    MantletHelm ahead = {.throttle = 1};
    MantletForces forces;
    double thrust;
    OK(mantlet_unit_stat(context, ship, MANTLET_STAT_THRUST, 0, &thrust));
    OK(mantlet_unit_forces(context, ship, &body, &ahead, &forces));
    NEAR(forces.force.z, thrust);
    NEAR(forces.torque.y, 0);

    uint32_t left;
    OK(mantlet_unit_type_find(context, type_of("goldfish"), MANTLET_MEMBER_COMPONENT, "left-engine", &left));
    OK(mantlet_unit_set_hp(context, ship, left, 0));
    OK(mantlet_unit_forces(context, ship, &body, &ahead, &forces));
    CHECK(forces.force.z < thrust && forces.torque.y > 0);
}

static void a_blade_and_an_arrow_wound(void) {
    MantletUnitId enemy = unit_of("duelist");
    MantletPoseId pose = pose_of("duelist");
    MantletFrame root = mantlet_facing((MantletVec3){0, 0, 0.7}, 3);
    MantletWeaponId sword;
    MantletSwingId swing;
    MantletWound wounds[8];
    uint32_t count, touches = 0;
    OK(mantlet_unit_pose(context, enemy, &root, pose));
    OK(mantlet_find_weapon(context, "longsword", &sword));
    OK(mantlet_create_swing(context, sword, MANTLET_STROKE_CUT, 0.22, 1.13, &swing));
    for (int frame = 0; frame < 6; frame++) {
        MantletVec3 butt = {0, 1.2, 0};
        MantletSwingStep step = {mantlet_facing(butt, 0.5 * frame - 1.5), mantlet_facing(butt, 0.5 * frame - 1),
                                 pose, pose, 1.0 / 60, 0};
        MantletTouch touch;
        OK(mantlet_swing_advance(context, swing, &step, &touch));
        if (!touch.touched) continue;
        // It turns at 30 rad/s.
        NEAR(touch.strike.speed_m_s, 30 * touch.strike.along_m);
        OK(mantlet_unit_take_strike(context, enemy, pose, &touch.strike));
        OK(mantlet_last_wounds(context, wounds, COUNT(wounds), &count));
        CHECK(count == 1 && wounds[0].part == touch.strike.part && wounds[0].energy_j > 0);
        FAILS(mantlet_last_health_events(context, NULL, 0, &count), TOO_SMALL, "`events`");
        touches++;
    }
    CHECK(touches == 1);
    OK(mantlet_destroy_swing(context, swing));

    MantletStrike arrow = {.ray = {{0, 1.2, -5}, {0, 0, 1}}};
    MantletFlight flight = {.flown_m = 0};
    OK(mantlet_find_arrow(context, "bodkin", &arrow.arrow));
    OK(mantlet_arrow_speed(context, arrow.arrow, "war-bow", 5, &flight.velocity.z));
    double loosed = flight.velocity.z;
    OK(mantlet_arrow_fly(context, arrow.arrow, &flight));
    CHECK((arrow.speed_m_s = flight.velocity.z) < loosed);
    OK(mantlet_unit_trace_strike(context, enemy, pose, &arrow));
    OK(mantlet_last_wounds(context, wounds, COUNT(wounds), &count));
    CHECK(count > 0 && wounds[0].outcome == MANTLET_OUTCOME_PENETRATED && wounds[0].wound_mm > 0);
}

void test_functions(void) {
    a_shared_edge_is_crossed_once();
    batches_give_what_single_calls_do();
    a_slope_adds_to_the_armor();
    a_model_comes_from_memory();
    a_turret_turns_to_the_right();
    a_shell_without_drag_flies_a_parabola();
    a_dead_engine_turns_a_ship();
    a_blade_and_an_arrow_wound();
}
