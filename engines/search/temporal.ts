export * from '../core/search/temporal.js';
