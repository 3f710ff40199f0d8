// A real OpenID Connect provider on loopback. Arguments: the client's secret and its redirect URI. It prints its issuer.
// Whoever `login_hint` names is signed in at once, and has that as their email address.
import { Buffer } from "node:buffer";
import console from "node:console";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import Provider from "oidc-provider";

const [secret, redirectUri] = process.argv.slice(2);
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");

const provider = new Provider(`http://127.0.0.1:${server.address().port}`, {
  clients: [{ client_id: "shop", client_secret: secret, redirect_uris: [redirectUri] }],
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  claims: { email: ["email", "email_verified"] },
  findAccount: (_, id) => ({
    accountId: id,
    claims: () => ({ sub: id, email: id, email_verified: !id.startsWith("unverified") }),
  }),
});

// The ID token of an account named "altered…" is changed after it was signed.
provider.use(async (context, next) => {
  await next();
  const [header, payload, signature] = context.body?.id_token?.split(".") ?? [];
  const claims = payload && JSON.parse(Buffer.from(payload, "base64url").toString());
  if (claims?.sub.startsWith("altered")) {
    const changed = Buffer.from(JSON.stringify({ ...claims, sub: "someone else" })).toString("base64url");
    context.body.id_token = `${header}.${changed}.${signature}`;
  }
});

async function signIn(request, response) {
  const accountId = (await provider.interactionDetails(request, response)).params.login_hint;
  const grant = new provider.Grant({ accountId, clientId: "shop" });
  grant.addOIDCScope("openid email");
  const outcome = accountId
    ? { login: { accountId }, consent: { grantId: await grant.save() } }
    : { error: "access_denied" };
  await provider.interactionFinished(request, response, outcome);
}

const serve = provider.callback();
server.on("request", (request, response) =>
  request.url.startsWith("/interaction/") ? signIn(request, response) : serve(request, response),
);
process.stdin.resume().on("end", () => process.exit());
console.log(provider.issuer);
