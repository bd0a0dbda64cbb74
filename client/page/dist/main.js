import{connect as o,start as r}from"./page.js";r(o({url:new URL(".",location.href)}));
