/** The home page. */

import { mountLobby } from "./lobby.js";
import { mountNewGame } from "./new_game.js";
import { mountRecentGames } from "./recent.js";
import { mountToday } from "./today.js";
import { mountWorld } from "./world.js";

mountNewGame();
mountWorld();
mountToday();
mountLobby();
mountRecentGames();
