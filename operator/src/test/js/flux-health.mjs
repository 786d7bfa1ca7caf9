// Runs a Flux Kustomization's health rules on sessions, in Flux's order. It reads {rules, objects}.
import { json } from 'node:stream/consumers';
import { evaluate } from '@marcbachmann/cel-js';

const { rules, objects } = await json(process.stdin);
for (const object of objects.items) {
  console.log(
    `${object.metadata.name}: ${['inProgress', 'failed', 'current'].find((name) => evaluate(rules[name], object))}`,
  );
}
