export * from '../core/search/graph.js';
