import { mountScanBoard } from "./hero.js";

mountScanBoard();
