/** Lower case, with hyphens for spaces. What you pass in may have any case. */
export type Name = string;
/** The number of a unit in its battle, from 0. */
export type UnitId = number;
/** The index of a team. */
export type TeamId = number;
/** In meters: +X is left, +Y up and +Z forward, as in glTF. */
export type DVec3 = [x: number, y: number, z: number];
/** A place on the ground plan, in meters. */
export type DVec2 = [x: number, z: number];
/** A quaternion of any length but zero. */
export type DQuat = [x: number, y: number, z: number, w: number];
/** The direction may have any length but zero. */
export interface Ray { origin: DVec3; direction: DVec3 }
/** Where a gun points, in radians to the right of its hull's nose, and up. */
export interface Aim { yaw: number; pitch: number }
/** A point in the world, and its velocity in m/s. */
export interface Mark { point: DVec3; velocity: DVec3 }
/** What multiplies a shell's penetration and damage, and the seed of its fragments. */
export interface Luck { penetration: number; damage: number; seed?: number }
/** The share of its penetration that a shell has left, and how often it has bounced. */
export interface Wear { share: number; bounces: number }
/** Each lever is from -1 to 1. */
export interface Helm { throttle: number; rudder: number; lift: number }

export type Outcome = "penetrated" | "stopped" | "ricochet" | "miss";
export type Stroke = "cut" | "thrust" | "stab";
export type Defense = "dodge" | "block" | "parry";
export type Exchange = "short" | "defended" | "landed" | "opening";
export type Knock = "stands" | "stumbles" | "falls";
export type Counterstrike = "unread" | "hesitated" | "seized";
/** Values are in SI units and radians. Each gun has its own of the four from "traverse" on. */
export type Stat =
    | "top-speed" | "acceleration" | "turn-rate" | "thrust" | "climb" | "descent"
    | "longitudinal-drag" | "lateral-drag" | "vertical-drag" | "angular-drag"
    | "view-range" | "camouflage" | "repair" | "traverse" | "reload" | "dispersion" | "aim-time" | "swing-speed";

/** An order for the unit of this number. */
export interface Command { unit: number; order: Order }
/** Guns, shells, tools, stations and components go by their indices. */
export type Order =
    | { drive: { throttle: number; steer: number } }
    | { fly: Helm }
    | { use: { tool: number; on: boolean } }
    | { post: { station: number; component?: number } }
    | { aim: { gun: number; mark?: Mark } }
    | { load: { gun: number; shell: number } }
    | { fire: { gun: number } }
    | { move: Move };
/** What only a person can be told. They walk by `drive`, and a bow is gun 0. */
export type Move = { attack: { target: number; stroke: Stroke } } | { guard: Defense } | "wait" | "decide" | { join: number };
