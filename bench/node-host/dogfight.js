// The dogfight as a module for `skua host`, on the playground's engine.
import { hostedDogfight } from "../../web/dogfight/rules.js";
import { init } from "../../web/engine/index.js";

export const skua = await init();
export default hostedDogfight(skua);
