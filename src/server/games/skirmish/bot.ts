/** A captain who shoots what he can, moves each unit to where it shoots best or nears the beacon, and keeps watch. */
import type { Bot, BotSeat, CommandData } from "takeback";
import { type FlowField, reachable } from "takeback/space";
import { FIRE_COST, oddsOf } from "./fire.ts";
import { classOf, type Unit, unit } from "./kinds.ts";
import { wayToBeacon } from "./score.ts";

/** What each thing is worth, in expected damage. */
const WORTH = { kill: 3, atBeacon: 2.5, stepFromBeacon: -0.45, exposure: -0.3, noise: 0.3 };

export const captain: Bot = (seat) => {
  // He looks at what each command brought before he gives the next.
  if (seat.canCommit) return "commit";
  const way = wayToBeacon(seat.world);
  const squad = seat.actors.filter((each) => unit.has(each));
  for (const each of squad) {
    const command = bestMove(seat, each, way) ?? bestShot(seat, each);
    if (command) return command;
  }
  return squad.flatMap((each) => seat.options(each, "overwatch"))[0] ?? "endTurn";
};

function enemiesOf({ world }: BotSeat, own: Unit): Unit[] {
  return world.all(unit).filter((other) => other.isEnemyOf(own));
}

function worthOfShot({ world }: BotSeat, shooter: Unit, from: number, victim: Unit): number {
  const { damage } = classOf(shooter);
  return oddsOf(world, shooter, from, victim.at) * (damage + (victim.health <= damage ? WORTH.kill : 0));
}

function bestShot(seat: BotSeat, shooter: Unit): CommandData | undefined {
  const worth = ({ victim }: CommandData): number => {
    const target = enemiesOf(seat, shooter).find(({ id }) => id === victim);
    return target ? worthOfShot(seat, shooter, shooter.at, target) : 0;
  };
  return seat.options(shooter, "fire").sort((a, b) => worth(b) - worth(a))[0];
}

function bestMove(seat: BotSeat, mover: Unit, way: FlowField): CommandData | undefined {
  const { world } = seat;
  const { terrain } = world;
  const enemies = enemiesOf(seat, mover).map((enemy) => ({
    enemy,
    lines: new Set(terrain.sight(enemy.at, 8)),
  }));
  const worth = (at: number, pointsLeft: number): number => {
    const inLine = enemies.filter(({ lines }) => lines.has(at)).map(({ enemy }) => enemy);
    const targets = inLine.filter(
      (enemy) => !enemy.remembered && enemy.distanceTo(at) <= classOf(mover).range,
    );
    const canFire = mover.loaded && pointsLeft >= FIRE_COST;
    const attack = Math.max(
      0,
      ...(canFire ? targets : []).map((enemy) => worthOfShot(seat, mover, at, enemy)),
    );
    const threats = inLine.filter((enemy) => enemy.distanceTo(at) <= classOf(enemy).range + 2);
    const exposure = threats.reduce(
      (sum, enemy) => sum + oddsOf(world, enemy, enemy.at, at) * classOf(enemy).damage,
      0,
    );
    const steps = Math.min(way.cost(at), 100);
    return attack + exposure * WORTH.exposure + (steps <= 1 ? WORTH.atBeacon : steps * WORTH.stepFromBeacon);
  };
  const blocked = world.nodesWith((other) => other !== mover && other.blocks);
  const places = [...reachable(terrain.graph, mover.at, mover.points, { blocked })].map(([to, cost]) => ({
    move: { type: "move", actor: mover.id, to },
    worth: worth(to, mover.points - cost) + seat.random() * WORTH.noise,
  }));
  const enough = worth(mover.at, mover.points) + WORTH.noise;
  const better = places.filter((place) => place.worth > enough).sort((a, b) => b.worth - a.worth);
  return better.find(({ move }) => seat.preview(move).ok)?.move;
}
