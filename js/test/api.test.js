// The package's API. Its parts share one process, so that the last test can tell what none of them called.
import assert from "node:assert/strict";
import { test } from "node:test";
import { uncalled } from "./api/support.js";
import "./api/bodies.js";
import "./api/defaults.js";
import "./api/fluids.js";
import "./api/mechanisms.js";
import "./api/pairs.js";
import "./api/queries.js";
import "./api/soft.js";
import "./api/solids.js";
import "./api/state.js";
import "./api/tiles.js";
import "./api/units.js";
import "./api/loads.js";
import "./api/refusals.js";
import "./api/callbacks.js";
import "./api/layouts.js";
import "./api/sessions.js";
import "./api/hosting.js";
import "./api/prediction.js";

test("the tests above call every function and method", () => assert.deepEqual([...uncalled], []));
