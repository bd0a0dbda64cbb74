// The built-in page, as one plain script.

import { connect, start } from "../page.js";

start(connect());
