// An identity provider for the tests: oidc-provider, whose own pages take any name and password. It is bundled, and runs in a pod.
import { createServer } from 'node:https';
import Provider from 'oidc-provider';

const { cert, key } = process.env;
// The bundler fills these two in.
const [ISSUER, GATEWAY] = [process.env.ISSUER, process.env.GATEWAY];
const provider = new Provider(ISSUER, {
  clients: [
    { client_id: 'porthole', client_secret: 'the-secret', redirect_uris: [`${GATEWAY}/auth/callback`] },
    { client_id: 'host', token_endpoint_auth_method: 'none', redirect_uris: [`${ISSUER}/back`] },
  ],
  pkce: { required: () => true },
  claims: { groups: ['groups'] },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, groups: sub === 'hal' ? ['support'] : [] }) }),
  features: {
    resourceIndicators: {
      getResourceServerInfo: (_, audience) => ({ audience, scope: 'browse', accessTokenFormat: 'jwt' }),
      useGrantedResource: () => true,
    },
  },
});
const serve = provider.callback();
// Its pages would load a font from the internet.
createServer({ cert, key }, (request, response) =>
  serve(request, response.setHeader('content-security-policy', "style-src 'unsafe-inline'")),
).listen(new URL(ISSUER).port);
