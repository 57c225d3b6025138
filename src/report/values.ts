export * from '../../engines/kit/values.js';
