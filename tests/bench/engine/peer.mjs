// Answers as bench-engine.c does, with the peer and its default generator, Math.random.

import { createInterface } from 'node:readline';
import { DiceRoll } from '@dice-roller/rpg-dice-roller';

for await (const line of createInterface({ input: process.stdin })) {
  const [count, notation] = line.split(' ');
  const usage = process.cpuUsage();
  const start = performance.now();
  let sum = 0;

  for (let i = Number(count); i > 0; i--) sum += new DiceRoll(notation).total;

  // Processor time counts V8's helper threads, and the clock counts other programs.
  const { user, system } = process.cpuUsage(usage);
  console.log(Math.min(user + system, (performance.now() - start) * 1000) / count, sum / count);
}
