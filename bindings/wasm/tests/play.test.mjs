import assert from "node:assert/strict";
import { test } from "node:test";
import { facing, Pack } from "mantlet";
import { dart, home, near, pack, text } from "./range.mjs";

test("a slope adds to the armor, and what is left cannot get into a second crate", () => {
  const pose = pack.pose("crate");
  pose.set(facing([0, 0, 0], Math.PI / 6));
  const { outcome, hits, onward, path } = pose.shoot(dart);
  const effective = 40 / Math.cos(Math.PI / 6);
  assert.deepEqual([outcome, ...hits.map((hit) => hit.zone)], ["penetrated", "front", "back"]);
  near(hits[0].effectiveMm, effective);
  assert.deepEqual(path[0].to, hits[0].point);

  assert.ok(onward);
  pose.set(facing([0, 0, -10], 0));
  const second = pose.shoot(onward);
  assert.equal(second.outcome, "stopped");
  near(second.hits[0].penetrationMm, 100 - 2 * effective);
  near(second.hits[0].distanceM, 109);
});

test("a shell that has flown is as slow as one that is fired from that far", () => {
  const pose = pack.pose("crate");
  const far = pose.shoot({ shell: "m72", ray: { origin: [0, 1, 1600], direction: [0, 0, -1] } });
  const expected = far.hits[0].penetrationMm;
  near(pose.shoot({ ...dart, shell: "m72", flownM: 1500 }).hits[0].penetrationMm, expected);
});

test("a crate has twelve edges, and a turret turns to the right", () => {
  const lines = pack.pose("crate").lines();
  assert.equal(lines.length, 12 * 6);
  assert.ok(lines.every((value, index) => Math.abs(index % 3 === 1 ? value - 1 : value) === 1));

  const pose = pack.pose("medium");
  assert.ok(pose.lines(true).length > 0);
  pose.set(home, [{ yaw: 1, pitch: 0 }]);
  const [, y, , w] = pose.parts()[pose.partNames().indexOf("turret")].rotation;
  near(y / w, -Math.tan(0.5));
});

test("a pack takes a model from memory", () => {
  const own = Pack.fromFiles({
    "tank.toml": "\ufeffformat = 1\r\n[tank.wall]\r\nmodel.file = 'wall.obj'\r\narmor = '10 mm'\r\n",
    "wall.obj": new TextEncoder().encode("v -2 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 -2\nf 1 2 3\nf 2 4 3\nf 4 1 3\nf 1 4 2\n"),
  });
  assert.ok(own.list("tank").includes("wall"));
  const pose = own.pose("wall");
  own.free();
  assert.equal(pose.shoot({ ...dart, shell: "m72" }).outcome, "penetrated");
});

test("a unit is hurt, says why it is slow, and is loaded again", () => {
  const unit = pack.unit("crate", 1n, 0);
  const saved = unit.save();
  const { changes } = unit.takeShot(pack.pose("crate"), { ...dart, luck: { penetration: 1, damage: 1.5 } });
  const hull = unit.components().find((it) => it.name === "hull");
  assert.deepEqual(changes[0], { type: "damaged", component: "hull", hp: 75, hpLeft: hull?.hp });

  assert.ok(unit.setHp("Engine", 0).some((change) => change.type === "broke"));
  assert.equal(unit.stat("top-speed"), 0);
  assert.match(unit.explain("top-speed"), /engine/);
  unit.load(saved);
  assert.deepEqual(unit.advance(1), []);
  assert.ok(unit.stat("top-speed") > 0 && !unit.isDestroyed);
});

test("the declared stats are the engine's", () => {
  const quoted = (/** @type {string} */ names) => names.match(/(?<=["`])[a-z][a-z-]+(?=["`])/g);
  const declared = text("../dist/mantlet.d.ts").split("type Stat =")[1].split(";")[0];
  assert.throws(
    // @ts-expect-error
    () => pack.unit("crate", 1, 0).stat("?"),
    (error) => assert.deepEqual(quoted(`${error}`.split("one of")[1]), quoted(declared)) === undefined,
  );
});

test("a gun turns, fires and reloads", () => {
  const [unit, pose] = [pack.unit("medium", 1, 0), pack.pose("medium")];
  unit.aim(0, { point: [-1e8, 0, 1e8], velocity: [0, 0, 0] });
  for (let tick = 0; tick < 100; tick++) unit.workGuns(home, 0, 0, 0.1);
  unit.place(pose, home);
  const [, y, , w] = pose.parts()[pose.partNames().indexOf("turret")].rotation;
  near(y / w, -Math.tan(Math.PI / 8));

  const [shot, ...others] = unit.fire(0, home);
  assert.ok(shot.luck?.seed && shot.ray.direction[0] < -0.7 && others.length === 0);
  assert.deepEqual([unit.fire(0, home), [...unit.reloadsLeft()]], [[], [1]]);
});

test("each kind of order is obeyed", () => {
  /** @type {Record<string, import("mantlet").Order[]>} */
  const orders = {
    "tank-duel": [
      { drive: { throttle: 1, steer: 0 } },
      { aim: { gun: 0, mark: { point: [0, 0, 0], velocity: [0, 0, 0] } } },
      { load: { gun: 0, shell: 1 } },
      { fire: { gun: 0 } },
    ],
    "airship-duel": [{ fly: { throttle: 1, rudder: 0, lift: 0 } }, { use: { tool: 0, on: true } }],
    "sword-duel": [{ move: { attack: { target: 0, stroke: "cut" } } }, { move: { guard: "dodge" } }, { move: "wait" }],
  };
  for (const [scenario, list] of Object.entries(orders)) {
    const start = pack.battle(scenario, 1);
    start.setBot(1);
    const hashes = [[], ...list.map((order) => [{ unit: 1, order }])].map((commands) => {
      const battle = start.clone();
      battle.step(commands);
      return battle.hash();
    });
    assert.equal(new Set(hashes).size, list.length + 1, scenario);
  }
});

test("a battle shows its units and shells, and plays the same again from a save", () => {
  const battle = pack.battle("tank-duel", 1);
  const [fired] = battle.step([{ unit: 1, order: { fire: { gun: 0 } } }]);
  assert.ok(fired.type === "fired" && fired.by === 1 && battle.projectiles()[0].by === 1);
  assert.ok(battle.unit(1).reloadsLeft()[0] > 0);
  const { unitType, root } = battle.combatants()[1];
  const pose = pack.pose(unitType);
  battle.place(pose, 1);
  assert.deepEqual(pose.parts()[0], root);

  const saved = battle.save();
  const later = () => {
    while (battle.tick * battle.tickS < 10) battle.step();
    return battle.hash();
  };
  const first = later();
  battle.load(saved);
  assert.deepEqual([battle.tick, later()], [1, first]);
});

test("a latecomer joins, and a bot drives it", () => {
  const battle = pack.battle("tank-duel", 1);
  const late = battle.deploy({ name: "Late", unitType: "heavy", team: 1, place: [30, -20], heading: 1 });
  const { name, unitType, team, root } = battle.combatants()[late];
  assert.deepEqual([late, name, unitType, team], [2, "late", "heavy", 1]);
  assert.ok(Math.hypot(root.origin[0] - 30, root.origin[2] + 20) < 1);
  battle.setBot(late, "brawler");
  while (battle.tick < 90) battle.step();
  assert.notDeepEqual(battle.combatants()[late].root, root);
});

test("a point may be a typed array, or a vector that can be iterated", () => {
  const vector = { x: 1, y: 2, z: 3, [Symbol.iterator]: () => [1, 2, 3].values() };
  for (const point of /** @type {any[]} */ ([Float32Array.of(1, 2, 3), vector])) {
    assert.deepEqual(facing(point, 0).origin, [1, 2, 3]);
  }
});

for (const line of text("../../hashes.txt").trim().split("\n")) {
  const [scenario, seed, hash] = line.split(" ");
  test(`${scenario} ends in its pinned hash, and its events add up`, () => {
    const battle = pack.battle(scenario, BigInt(seed));
    const events = [];
    while (!battle.verdict) events.push(...battle.step());
    assert.equal(battle.hash(), BigInt(`0x${hash}`));
    assert.deepEqual(events.at(-1), { type: "ended", verdict: battle.verdict });
    const losses = events.filter((it) => it.type === "health" && it.change.type === "destroyed");
    assert.equal(losses.length, battle.combatants().filter((it) => it.isDestroyed).length);
  });
}
