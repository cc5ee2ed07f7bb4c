// Socket.IO. Usage: node socketio.js PORT [batched [REDIS_URL]]
// With a Redis it stores each batch before it broadcasts it, as Cosweep does.

import { createServer } from "node:http";
import { Redis } from "ioredis";
import { Server } from "socket.io";
import { Board } from "./board.js";

const [port, batched, redisUrl] = process.argv.slice(2);
const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });
const games = new Map();
const redis = redisUrl && new Redis(redisUrl, { enableAutoPipelining: true });

function broadcast(game) {
  io.to(game.id).emit("diff", { seq: ++game.seq, cells: game.unsent });
  game.unsent = [];
}

/** Moves that arrive while a batch is being stored make up the next one. */
async function storeAndBroadcast(game) {
  while (game.unsent.length) {
    const cells = game.unsent;
    game.unsent = [];
    await redis.xadd(game.id, "*", "cells", JSON.stringify(cells));
    io.to(game.id).emit("diff", { seq: ++game.seq, cells });
  }
  game.storing = false;
}

io.on("connection", (socket) => {
  const { id, side } = socket.handshake.auth;
  if (!games.has(id)) games.set(id, { id, board: new Board(side), seq: 0, unsent: [] });
  const game = games.get(id);
  socket.join(id);
  socket.emit("snapshot", { seq: game.seq, board: game.board.cells.toString("latin1") });

  socket.on("reveal", ({ row, col }) => {
    const opened = game.board.reveal(row, col);
    if (!opened) return;
    game.unsent.push(opened);
    if (!batched) broadcast(game);
    else if (!redis && game.unsent.length === 1) setImmediate(broadcast, game);
    else if (redis && !game.storing) {
      game.storing = true;
      setImmediate(storeAndBroadcast, game);
    }
  });
});

http.listen(Number(port), "127.0.0.1");
