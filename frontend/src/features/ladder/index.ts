export { levelOf, type Progress, profileQuery, resultsOf, useMyProgress } from "./progress";
export { RungMarks } from "./rung-marks";
export { WhatNext } from "./what-next";
