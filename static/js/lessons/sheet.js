/** A lesson's sheet. */

import { onClick } from "../dom.js";
import { setUpCopyAndEdit } from "./copying.js";

onClick("print", () => print());
setUpCopyAndEdit();
