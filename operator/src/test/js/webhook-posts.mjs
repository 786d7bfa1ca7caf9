// Checks the signature of each post with the Standard Webhooks library, and prints what it was about.
import { Webhook } from 'standardwebhooks';

for (const line of process.env.POSTS.split('\n')) {
  const [path, headers, body] = JSON.parse(line);
  const { type, state, by } = new Webhook(process.env.SIGNING_KEY).verify(body, headers);
  console.log([path, type, state, by].filter(Boolean).join(' '));
}
