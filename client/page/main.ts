import { connect, start } from "./page.js";

start(connect({ url: new URL(".", location.href) }));
