/** The page of the daily tables. */

import { showDailyBoards } from "./boards.js";
import { catchUp } from "./catch_up.js";
import { showOwnResults } from "./own_results.js";
import { showTables } from "./tables.js";

showDailyBoards();
showTables();
showOwnResults();
catchUp();
