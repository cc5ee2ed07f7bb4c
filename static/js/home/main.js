/** The home page. */

import { byId } from "../shared/dom.js";
import { showLobby } from "./lobby.js";
import { offerNewGame } from "./new_game.js";
import { showPoster } from "./poster.js";
import { showRecentGames } from "./recent.js";

offerNewGame();
showPoster(byId("poster"));
showRecentGames();
showLobby();
