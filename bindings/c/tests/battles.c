// Battles that Mantlet runs.
#include <inttypes.h>

#include "check.h"

static uint64_t hash_after(MantletBattleId battle, int steps) {
    uint64_t hash;
    while (steps--) OK(mantlet_battle_step(context, battle, NULL, 0));
    OK(mantlet_battle_hash(context, battle, &hash));
    return hash;
}

static void a_player_drives_and_fires(void) {
    MantletBattleId battle;
    MantletCombatant units[2];
    MantletEvent events[16];
    MantletProjectile shell;
    uint32_t count;
    OK(mantlet_create_battle(context, "tank-duel", 1, &battle));
    OK(mantlet_battle_remove_bot(context, battle, 0));
    OK(mantlet_battle_remove_bot(context, battle, 1));
    MantletCommand commands[] = {{.order = MANTLET_ORDER_DRIVE, .unit = 1, .throttle = 1},
                                 {.order = MANTLET_ORDER_FIRE, .unit = 1}};
    OK(mantlet_battle_check(context, battle, commands));
    OK(mantlet_battle_step(context, battle, commands, COUNT(commands)));
    OK(mantlet_battle_events(context, battle, events, COUNT(events), &count));
    CHECK(count > 0 && events[0].kind == MANTLET_EVENT_KIND_FIRED && is_named(events[0].weapon, "75mm-shot"));
    CHECK(events[0].by == 1 && events[0].unit == MANTLET_NONE && events[0].data.fired.gun == 0);
    OK(mantlet_battle_projectiles(context, battle, &shell, 1, &count));
    CHECK(count == 1 && shell.by == 1);

    OK(mantlet_battle_combatants(context, battle, units, COUNT(units), &count));
    CHECK(count == 2 && units[1].team == 1 && units[0].velocity.z == 0 && units[1].velocity.z != 0);
    double ground;
    OK(mantlet_battle_ground(context, battle, units[0].root.origin, &ground));
    CHECK(fabs(ground - units[0].root.origin.y) < 0.5);

    // A battle's unit can be read, but not changed, and goes with it.
    MantletGunState gun;
    OK(mantlet_unit_gun(context, units[1].unit, 0, &units[1].root, &gun));
    CHECK(!gun.can_fire);
    FAILS(mantlet_unit_advance(context, units[1].unit, 1), INVALID, "a battle's");
    FAILS(mantlet_destroy_unit(context, units[1].unit), INVALID, "a battle's");
    OK(mantlet_destroy_battle(context, battle));
    FAILS(mantlet_unit_gun(context, units[1].unit, 0, &AT_ORIGIN, &gun), STALE_ID, "unit");
}

static void a_snapshot_plays_the_same_again(void) {
    static uint8_t saved[1 << 14];
    MantletBattleId battle, snapshot;
    MantletContact contact;
    uint32_t size, count;
    OK(mantlet_create_battle(context, "sword-duel", 3, &battle));
    OK(mantlet_battle_set_bot(context, battle, 0, "brawler"));
    uint64_t early = hash_after(battle, 30);
    OK(mantlet_battle_contacts(context, battle, 0, &contact, 1, &count));
    CHECK(count == 1 && contact.unit == 1 && contact.is_in_sight);
    OK(mantlet_battle_clone(context, battle, &snapshot));
    FAILS(mantlet_battle_save(context, battle, saved, 1, &count), TOO_SMALL, "`bytes`");
    OK(mantlet_battle_save(context, battle, saved, COUNT(saved), &size));
    CHECK(size == count);
    uint64_t late = hash_after(battle, 200);
    CHECK(late != early);

    OK(mantlet_battle_copy_from(context, battle, snapshot));
    OK(mantlet_battle_copy_from(context, battle, battle));
    CHECK(hash_after(battle, 0) == early && hash_after(battle, 200) == late);
    OK(mantlet_battle_load(context, battle, saved, size));
    CHECK(hash_after(battle, 0) == early && hash_after(battle, 200) == late);
}

static void a_latecomer_joins_and_a_rollback_undoes_that(void) {
    MantletBattleId battle, before;
    MantletCombatant units[3];
    MantletUnitInfo info;
    MantletDeployment late = {.unit_type = type_of("goldfish"), .team = 1, .x = 30, .z = -20, .altitude_m = 90};
    uint32_t unit, count;
    OK(mantlet_create_battle(context, "tank-duel", 1, &battle));
    OK(mantlet_battle_clone(context, battle, &before));
    FAILS(mantlet_battle_deploy(context, battle, "Red Medium", &late, &unit), INVALID, "already");
    FAILS(mantlet_battle_deploy(context, battle, "late", &late, NULL), BAD_POINTER, "`unit`");
    OK(mantlet_battle_deploy(context, battle, "Late", &late, &unit));
    OK(mantlet_battle_combatants(context, battle, units, COUNT(units), &count));
    CHECK(unit == 2 && count == 3 && is_named(units[2].name, "late") && units[2].team == 1);
    CHECK(fabs(units[2].root.origin.x - 30) < 5 && fabs(units[2].root.origin.z + 20) < 5 && units[2].root.origin.y > 70);
    OK(mantlet_battle_step(context, battle, &(MantletCommand){.order = MANTLET_ORDER_FLY, .unit = unit}, 1));

    OK(mantlet_battle_copy_from(context, battle, before));
    FAILS(mantlet_unit_info(context, units[2].unit, &info), INVALID, "no unit 2");
    late.team = 2;
    FAILS(mantlet_battle_deploy(context, battle, "late", &late, &unit), INVALID, "team");
    late.team = 0, late.x = NAN;
    FAILS(mantlet_battle_deploy(context, battle, "late", &late, &unit), INVALID, "NaN");
    CHECK(hash_after(battle, 0) == hash_after(before, 0));
}

void test_battles(void) {
    a_latecomer_joins_and_a_rollback_undoes_that();
    a_player_drives_and_fires();
    a_snapshot_plays_the_same_again();
}

// Each fight must end in its pinned hash, and its events must add up.
void test_hashes(FILE *pinned) {
    static MantletEvent events[1024];
    static MantletCombatant units[64];
    char scenario[64];
    uint64_t seed, hash;
    int fights = 0;
    while (fscanf(pinned, "%63s %" SCNu64 " %" SCNx64, scenario, &seed, &hash) == 3) {
        MantletBattleId battle;
        MantletBattleInfo info;
        uint32_t count, losses = 0;
        OK(mantlet_create_battle(context, scenario, seed, &battle));
        do {
            OK(mantlet_battle_step(context, battle, NULL, 0));
            OK(mantlet_battle_events(context, battle, events, COUNT(events), &count));
            for (MantletEvent *it = events; it < events + count; it++) {
                losses += it->kind == MANTLET_EVENT_KIND_HEALTH &&
                          it->data.health.change >= MANTLET_HEALTH_CHANGE_DESTROYED;
            }
            OK(mantlet_battle_info(context, battle, &info));
        } while (info.verdict == MANTLET_VERDICT_UNDECIDED);
        CHECK(events[count - 1].kind == MANTLET_EVENT_KIND_ENDED && hash_after(battle, 0) == hash);

        OK(mantlet_battle_combatants(context, battle, units, COUNT(units), &count));
        for (uint32_t i = 0; i < count; i++) losses -= units[i].is_destroyed;
        CHECK(losses == 0);
        fights++;
    }
    CHECK(fights >= 3 && feof(pinned));
}
