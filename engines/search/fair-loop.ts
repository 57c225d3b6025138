export * from '../core/search/fair-loop.js';
