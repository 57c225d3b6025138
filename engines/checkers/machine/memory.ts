import { Memory } from '../../core/memory.js';
import { hasRoomFor } from '../../kit/memory.js';

/** A machine is checked in rsm's own process, so every search draws on that one's memory. */
export const memory = new Memory(hasRoomFor);
