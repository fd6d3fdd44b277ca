// What a checked script may import from those that tsconfig.json excludes. Their exports have no types.

declare module "*/builder-fields.js";
declare module "*/page.js";
declare module "*/regions.js";
