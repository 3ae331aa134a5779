// An MQTT broker over WebSockets, on loopback: node run_broker.mjs NODE_MODULES PORT
// It prints its port once it listens, and ends when its input closes, so it never outlives its parent.
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, port] = process.argv.slice(2);
const require = createRequire(join(modules, "index.js"));
const { WebSocketServer, createWebSocketStream } = require("ws");
const { Aedes } = await import(pathToFileURL(join(modules, "aedes/aedes.js")));

const broker = await Aedes.createBroker();
const server = new WebSocketServer({ host: "127.0.0.1", port: Number(port), maxPayload: 2 ** 23 });
server.on("connection", (socket, request) => broker.handle(createWebSocketStream(socket), request));
server.on("listening", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
