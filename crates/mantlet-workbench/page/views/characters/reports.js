// The reports of the questions about characters and traits, as far as this view reads them.

import { number } from "../../lib/format.js";

/** @typedef {{name: string, label: string, value: number, base: number, working: string}} Value */
/** @typedef {{level: number, name: string, summary: string, granted: boolean}} Ability */
/** @typedef {Value & {group: string, formula: string | null, abilities: Ability[]}} Attribute */
/** @typedef {Value & {rank: string, check_bonus: number}} Skill */
/**
 * @typedef {object} Profile
 * @property {string} name
 * @property {string} description
 * @property {string} morals
 * @property {Attribute[]} attributes
 * @property {Skill[]} skills
 * @property {{name: string}[]} talents
 * @property {{id: string, name: string, summary: string}[]} traits
 * @property {[string, string][]} in_a_fight
 */
/**
 * @typedef {object} Changed
 * @property {string | null} file
 * @property {string | null} revision
 * @property {Record<string, number> | null} spending
 * @property {string | null} objection
 * @property {Profile} character
 * @property {{answers: {situation: string, choice: string, reason: string}[]}} conduct
 */
/**
 * @typedef {object} Rules
 * @property {string} creation
 * @property {Record<"scale" | "new_attribute" | "new_skill", [number, number]>} limits
 * @property {string[][]} attributes Each starts with its name, as do the next three.
 * @property {string[][]} skills
 * @property {string[][]} checks
 * @property {string[][]} talents
 * @property {{name: string, autonomy: string, judgment: string}[]} morals
 * @property {{target: string, amount: string, points: number}[]} prices
 */
/**
 * @typedef {object} Trait
 * @property {string} id
 * @property {string} name
 * @property {string} category
 * @property {string} description
 * @property {string} summary
 * @property {string[]} typed
 * @property {"pack" | "library" | "built-in"} source
 */

/** Such as "+2" or "−0.25". */
export function signed(/** @type {number} */ value) {
  return `${value > 0 ? "+" : ""}${number(value, 6).replace(/\.?0+$/, "")}`;
}

/** A seed that is short enough to type. */
export function newSeed() {
  return Math.floor(Math.random() * 1e6);
}
