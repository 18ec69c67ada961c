// Units that the game moves.
#include "check.h"

static uint32_t index_of(const char *type, MantletMember member, const char *name) {
    uint32_t index;
    OK(mantlet_unit_type_find(context, type_of(type), member, name, &index));
    return index;
}

static double hp_lost(MantletUnitId unit, uint32_t component) {
    MantletComponentState all[32];
    uint32_t count;
    OK(mantlet_unit_components(context, unit, all, COUNT(all), &count));
    return all[component].full_hp - all[component].hp;
}

static void a_shot_costs_its_damage_and_a_save_undoes_it(void) {
    MantletUnitId unit = unit_of("crate"), copy;
    MantletShot shot = shot_at("dart", 0, 1);
    MantletPassage passage;
    MantletHealthEvent events[32];
    uint8_t saved[1024];
    uint32_t hull = index_of("crate", MANTLET_MEMBER_COMPONENT, "hull"), size, count;
    OK(mantlet_unit_save(context, unit, saved, COUNT(saved), &size));

    shot.luck = (MantletLuck){.penetration = 1, .damage = 1.5, .is_rolled = true};
    OK(mantlet_unit_take_shot(context, unit, pose_of("crate"), &shot, &passage));
    OK(mantlet_last_health_events(context, events, COUNT(events), &count));
    CHECK(count > 0 && events[0].change == MANTLET_HEALTH_CHANGE_DAMAGED && events[0].component == hull);
    NEAR(events[0].hp, 75);
    NEAR(hp_lost(unit, hull), 75);

    OK(mantlet_unit_clone(context, unit, &copy));
    OK(mantlet_unit_load(context, unit, saved, size));
    CHECK(hp_lost(unit, hull) == 0 && hp_lost(copy, hull) > 0);
    FAILS(mantlet_unit_load(context, unit, saved, size - 1), INVALID, "cut short");

    MantletUnitInfo info;
    OK(mantlet_unit_take_harm(context, unit, hull, "impact", 1e6));
    OK(mantlet_unit_info(context, unit, &info));
    CHECK(info.is_destroyed && info.unit_type.bits == type_of("crate").bits);
    OK(mantlet_destroy_unit(context, unit));
}

static void high_explosive_hurts_without_getting_in(void) {
    MantletUnitId unit = unit_of("medium");
    MantletPoseId pose = pose_of("medium");
    MantletShot shot = shot_at("100mm-he", 0, 1.2);
    MantletPassage passage;
    uint32_t hull = index_of("medium", MANTLET_MEMBER_COMPONENT, "hull"), count;
    OK(mantlet_unit_take_shot(context, unit, pose, &shot, &passage));
    CHECK(passage.outcome == MANTLET_OUTCOME_STOPPED && hp_lost(unit, hull) > 0);

    OK(mantlet_unit_take_burst(context, unit, pose, &shot, (MantletVec3){0, 0, 50}));
    OK(mantlet_last_health_events(context, NULL, 0, &count));
    OK(mantlet_unit_take_burst(context, unit, pose, &shot, (MantletVec3){1.7, 0.2, 0}));
    FAILS(mantlet_last_health_events(context, NULL, 0, &count), TOO_SMALL, "`events`");
}

static void damage_shows_in_stats_and_fires_burn(void) {
    MantletUnitId unit = unit_of("medium");
    uint32_t engine = index_of("medium", MANTLET_MEMBER_COMPONENT, "engine"), count;
    double whole, now;
    const char *why;
    OK(mantlet_unit_stat(context, unit, MANTLET_STAT_TOP_SPEED, 0, &whole));
    OK(mantlet_unit_set_hp(context, unit, engine, 0));
    OK(mantlet_unit_stat(context, unit, MANTLET_STAT_TOP_SPEED, 0, &now));
    OK(mantlet_unit_explain(context, unit, MANTLET_STAT_TOP_SPEED, 0, &why));
    CHECK(whole > 0 && now == 0 && strstr(why, "engine"));

    OK(mantlet_unit_stat(context, unit, MANTLET_STAT_AIM_TIME, 0, &whole));
    OK(mantlet_unit_assign(context, unit, "gunner", "odile"));
    OK(mantlet_unit_stat(context, unit, MANTLET_STAT_AIM_TIME, 0, &now));
    CHECK(now < whole);

    MantletConditionState conditions[8];
    uint32_t fuel = index_of("medium", MANTLET_MEMBER_COMPONENT, "fuel");
    unit = unit_of("medium");
    OK(mantlet_unit_set_condition(context, unit, fuel, "fire", true));
    OK(mantlet_unit_advance(context, unit, 1));
    OK(mantlet_unit_conditions(context, unit, conditions, COUNT(conditions), &count));
    CHECK(count > 0 && is_named(conditions[0].name, "fire") && conditions[0].component == fuel);
    OK(mantlet_unit_set_condition(context, unit, fuel, "fire", false));
    MantletHealthEvent ended;
    OK(mantlet_last_health_events(context, &ended, 1, &count));
    CHECK(ended.change == MANTLET_HEALTH_CHANGE_CONDITION_ENDED && ended.hp > 0);
    NEAR(ended.hp, hp_lost(unit, fuel));
}

static void a_gun_turns_fires_and_reloads(void) {
    MantletUnitId unit = unit_of("medium");
    MantletGunState gun;
    MantletShot shot;
    uint32_t count;
    OK(mantlet_unit_aim(context, unit, 0, &(MantletMark){.point = {-1e6, 0, 1e6}}));
    for (int i = 0; i < 100; i++) OK(mantlet_unit_work_guns(context, unit, &AT_ORIGIN, 0, 0, 0.1));
    OK(mantlet_unit_hold_gun(context, unit, 0));
    OK(mantlet_unit_gun(context, unit, 0, &AT_ORIGIN, &gun));
    CHECK(gun.can_fire && fabs(gun.aim.yaw - PI / 4) < 1e-5);

    OK(mantlet_unit_fire(context, unit, 0, &AT_ORIGIN, &shot, 1, &count));
    CHECK(count == 1 && shot.shell.bits == gun.shell.bits && shot.luck.is_rolled);
    CHECK(fabs(shot.ray.direction.x - gun.bore.direction.x) <= gun.aim_circle);
    OK(mantlet_unit_fire(context, unit, 0, &AT_ORIGIN, &shot, 1, &count));
    CHECK(count == 0);

    OK(mantlet_unit_load_shell(context, unit, 0, 2));
    OK(mantlet_unit_gun(context, unit, 0, &AT_ORIGIN, &gun));
    CHECK(!gun.can_fire && gun.reload_left == 1 && is_named(gun.shell_name, "75mm-he"));
}

static void a_blunderbuss_holds_its_fire_until_its_balls_fit(void) {
    MantletUnitId crate = unit_of("crate");
    MantletShot balls[4];
    uint32_t gun = index_of("crate", MANTLET_MEMBER_GUN, "blunderbuss"), count;
    FAILS(mantlet_unit_fire(context, crate, gun, &AT_ORIGIN, balls, 1, &count), TOO_SMALL, "1 of 4");
    OK(mantlet_unit_fire(context, crate, gun, &AT_ORIGIN, balls, count, &count));
    CHECK(count == 4 && balls[0].ray.direction.y != balls[3].ray.direction.y);
}

static void kerosene_adds_thrust(void) {
    MantletUnitId ship = unit_of("goldfish");
    double before, after;
    OK(mantlet_unit_stat(context, ship, MANTLET_STAT_THRUST, 0, &before));
    OK(mantlet_unit_use_tool(context, ship, index_of("goldfish", MANTLET_MEMBER_TOOL, "kerosene"), true));
    OK(mantlet_unit_stat(context, ship, MANTLET_STAT_THRUST, 0, &after));
    CHECK(after > before);
}

void test_units(void) {
    a_shot_costs_its_damage_and_a_save_undoes_it();
    high_explosive_hurts_without_getting_in();
    damage_shows_in_stats_and_fires_burn();
    a_gun_turns_fires_and_reloads();
    a_blunderbuss_holds_its_fire_until_its_balls_fit();
    kerosene_adds_thrust();
}
