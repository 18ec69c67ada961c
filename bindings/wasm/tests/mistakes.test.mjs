import assert from "node:assert/strict";
import { test } from "node:test";
import { facing, Pack } from "mantlet";
import { dart, home, pack } from "./range.mjs";

/**
 * The call must throw an error with these words, and not trap.
 * @type {(words: RegExp, call: () => unknown) => void}
 */
const refused = (words, call) =>
  assert.throws(call, (error) => !(error instanceof WebAssembly.RuntimeError) && words.test(`${error}`));

const [unit, pose, battle] = [pack.unit("medium", 1, 0), pack.pose("medium"), pack.battle("tank-duel", 1)];
/** @type {import("mantlet").Deployment} */
const late = { name: "late", unitType: "heavy", team: 0, place: [30, 0] };
const before = [unit.save(), battle.save()];

test("numbers that are none", () => {
  for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, -1e300]) {
    refused(/origin/, () => unit.takeShot(pose, { ...dart, ray: { ...dart.ray, origin: [0, bad, 0] } }));
    refused(/speed/, () => pose.shoot({ ...dart, speedMS: bad }));
    refused(/rotation/, () => pose.set({ ...home, rotation: [bad, 0, 0, 1] }));
    refused(/yaw/, () => pose.set(home, [{ yaw: bad, pitch: 0 }]));
    refused(/mark/, () => unit.aim(0, { point: [bad, 0, 0], velocity: [0, 0, 0] }));
    refused(/heading/, () => battle.deploy({ ...late, heading: bad }));
    refused(/heading/, () => facing([0, 0, 0], bad));
    refused(/time/, () => unit.advance(bad));
    refused(/seed/, () => pack.battle("tank-duel", bad));
    refused(/throttle/, () => battle.step([{ unit: 0, order: { drive: { throttle: bad, steer: 0 } } }]));
  }
  for (const bad of [Number.NaN, 0.5, -1, 2 ** 32, 7]) {
    refused(/gun/, () => unit.fire(bad, home));
    refused(/unit/, () => battle.unit(bad));
  }
});

test("nulls, and values of the wrong shape", () => {
  for (const bad of /** @type {any[]} */ ([null, undefined, 3, "x", [1, 2], [1, 2, 3, 4], {}])) {
    refused(/shot/, () => pose.shoot(bad));
    refused(/origin/, () => facing(bad, 0));
    refused(/Pose/, () => unit.takeShot(bad, dart));
    refused(/root/, () => unit.workGuns(bad, 0, 0, 1));
    refused(/commands/, () => battle.step([bad]));
    refused(/./, () => pack.pose(bad));
    refused(/./, () => battle.load(bad));
    refused(/./, () => unit.load(bad));
    if (bad !== 3) refused(/hp/, () => unit.setHp("hull", bad));
    refused(/./, () => Pack.fromFiles(bad));
  }
  // @ts-expect-error
  refused(/too long/, () => pose.shoot({ ...dart, ray: { ...dart.ray, origin: [0, 1, 100, 1] } }));
  refused(/at most 1 aims/, () => pose.set(home, Array(2).fill({ yaw: 0, pitch: 0 })));
  refused(/`crate`/, () => unit.takeShot(pack.pose("crate"), dart));
});

test("a misspelled key, however deep", () => {
  // @ts-expect-error
  refused(/`flownm`.*`flownM`/, () => pose.shoot({ ...dart, flownm: 1500 }));
  // @ts-expect-error
  refused(/`sed`.*`seed`/, () => unit.takeShot(pose, { ...dart, luck: { penetration: 1, damage: 1, sed: 3 } }));
  // @ts-expect-error
  refused(/`marc`.*`mark`/, () => battle.step([{ unit: 0, order: { aim: { gun: 0, marc: {} } } }]));
  // @ts-expect-error
  refused(/`altitude`.*`altitudeM`/, () => battle.deploy({ ...late, altitude: 90 }));
});

test("a gun's stat without the gun, and a unit without a place of its own", () => {
  const knight = pack.unit("knight", 1, 0);
  refused(/no gun 0/, () => knight.stat("reload"));
  refused(/no gun 1/, () => unit.explain("top-speed", 1));
  assert.ok(knight.stat("top-speed", 0) > 0);
  refused(/already/, () => battle.deploy({ ...late, name: "Red Medium" }));
  refused(/team/, () => battle.deploy({ ...late, team: 2 }));
  refused(/off a map/, () => battle.deploy({ ...late, place: [1e6, 0] }));
});

test("what is freed", () => {
  const freed = pack.pose("medium");
  freed.free();
  refused(/moved/, () => freed.shoot(dart));
  refused(/moved/, () => unit.takeShot(freed, dart));
});

test("bad packs and names", () => {
  refused(/pack.toml:3/, () => new Pack("format = 1\n[shell.x]\nmas = 1"));
  refused(/dart/, () => pose.shoot({ ...dart, shell: "dard" }));
  refused(/engine/, () => unit.setHp("engin", 0));
});

test("none of that has changed or locked anything", () => {
  assert.deepEqual([unit.save(), battle.save()], before);
  assert.ok(unit.takeShot(pose, dart).passage.hits.length > 0);
  battle.step();
  assert.equal(battle.tick, 1);
});
