// The bot's settings, and the name by which the engine and a saved match know them.

import { facts, type Temper } from "../engine";

export interface Opponent extends Temper {
  level: number;
}

export const RANGES: Record<keyof Temper, [least: number, most: number]> = {
  speed: [1, 10],
  chain: [2, 19],
  aggression: [0, 10],
};
export const TRAITS = Object.keys(RANGES) as (keyof Temper)[];

export const atLevel = (level: number): Opponent => ({
  ...(facts().levels[level - 1] as Temper),
  level,
});

/** The settings that are not those of its level. */
export const ownTraits = (opponent: Opponent): (keyof Temper)[] =>
  TRAITS.filter((trait) => opponent[trait] !== atLevel(opponent.level)[trait]);

export function nameOf(opponent: Opponent): string {
  const keys = ["level" as const, ...ownTraits(opponent)];
  return `bot:${keys.map((key) => `${key}=${opponent[key]}`).join(",")}`;
}

/** There is none if the name is not that of a bot which the page could have set up. */
export function opponentNamed(name: string): Opponent | undefined {
  const given = new URLSearchParams(name.replace(/^bot:/, "").replaceAll(",", "&"));
  const setting = (key: string, least: number, most: number) =>
    Math.max(least, Math.min(Number.parseInt(given.get(key) ?? "", 10) || 0, most));
  const opponent = atLevel(setting("level", 1, facts().levels.length));
  for (const trait of TRAITS)
    if (given.has(trait)) opponent[trait] = setting(trait, ...RANGES[trait]);
  return nameOf(opponent) === name ? opponent : undefined;
}
