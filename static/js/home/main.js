/** The home page. */

import { showDailyBoards } from "../daily/boards.js";
import { byId } from "../shared/dom.js";
import { offerDaily } from "./daily_way.js";
import { showLobby } from "./lobby.js";
import { offerNewGame } from "./new_game.js";
import { showPoster } from "./poster.js";
import { showRecentGames } from "./recent.js";

offerNewGame();
offerDaily();
showDailyBoards();
showPoster(byId("poster"));
showRecentGames();
showLobby();
