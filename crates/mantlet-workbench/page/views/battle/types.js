// What the server sends of a fight. `mantlet_lab::watch` documents each field.

/** @typedef {{scenario: string, seed: number, set: string[]} | {recording: string}} Source */
/** @typedef {number[][]} Polygon */

/**
 * @typedef {object} Stage
 * @property {string} scenario
 * @property {number} tick_s
 * @property {number} close_sight_m
 * @property {{size_m: number[], samples: number, heights_m: number[]}} ground
 * @property {{name: string, faces_m: Polygon[], height_m: number, conceals: number | null}[]} obstacles
 * @property {string[]} teams
 * @property {number | null} crowd
 * @property {UnitType[]} types
 * @property {{name: string, type: number}[]} units
 */

/**
 * @typedef {object} UnitType
 * @property {string} name
 * @property {"tank" | "airship" | "person"} kind
 * @property {number[]} size_m
 * @property {number} view_cone_deg
 * @property {{outline_m: Polygon, top_m: number, gun: number | null}[]} pieces
 * @property {[string, number][]} components
 * @property {number | null} vital
 * @property {{name: string, shells: string[], pivot_m: number[], facing_deg: number, half_arc_deg: number}[]} guns
 * @property {string[]} tools
 */

/**
 * @typedef {object} Still
 * @property {number} tick
 * @property {Figure[]} units
 * @property {{by: number, at_m: number[], velocity_m_s: number[], mine: boolean}[]} shells
 */

/**
 * @typedef {object} Figure
 * @property {number} team
 * @property {number[]} at_m
 * @property {number} heading_deg
 * @property {number} speed_m_s
 * @property {{yaw_deg: number, reload: number, shell: number}[]} guns
 * @property {{team: number, last_m?: number[]}[]} known
 * @property {string} [phase]
 * @property {Health} health
 */

/** @typedef {{destroyed: boolean, hp: number[], conditions: [string, number][], tools: boolean[], view_m: number}} Health */

/**
 * @typedef {object} Line
 * @property {number} tick
 * @property {string} text
 * @property {"penetrated" | "stopped" | "ricochet" | "destroyed" | "ended" | "consequence" | "plain"} tone
 * @property {number | null} unit
 * @property {number[] | null} at_m
 * @property {Shot | null} shot
 */

/**
 * @typedef {object} Shot
 * @property {string} target
 * @property {string} shell
 * @property {number[]} from_m
 * @property {number[]} at_m
 * @property {number} turret_deg
 * @property {number} elevation_deg
 * @property {number} penetration_mm
 * @property {string} outcome
 */
/** @typedef {{tick: number, kind: "fired" | "struck" | "landed" | "burst", by: number, at_m: number[], radius_m: number}} Flash */
/** @typedef {{at_m: number[], radius_m: number, bloom: number, range_m: number, reload_s: number, state: string}} Reticle */

/**
 * @typedef {object} Player
 * @property {number} unit
 * @property {number} [throttle]
 * @property {number} [steer]
 * @property {number} [lift]
 * @property {number[]} [aim_m]
 * @property {number} [target]
 * @property {boolean} [fire]
 * @property {number} [shell]
 * @property {(boolean | null)[]} [tools]
 */

/**
 * One moment, and how it is looked at. Everything on screen is drawn from this.
 * @typedef {object} Scene
 * @property {import("./film.js").Film} film
 * @property {Still} still
 * @property {number} selected A unit's id.
 * @property {number} team Whose knowledge is shown, or −1.
 * @property {boolean} cones
 * @property {boolean} isPlaying Whether a player has the selected unit.
 */

export {};
