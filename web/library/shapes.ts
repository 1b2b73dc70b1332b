/** Importing this first lets a bundle's grids take `anyAngle`, `fewestTurns`, `turnCost` and `clearance`. */

import { added, fullEngine } from "./inline.js";

added.engine = fullEngine;
