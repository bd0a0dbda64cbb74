package game

id:   "questions"
name: "questions"

resources: gold: {}
actions: leave: {}
questions: {
	a: {} // error: "answers"
	b: answers: {} // error: at least one answer
	c: answers: ["Yes", "No"] // error: expected a struct
	d: {when: "glod > 1", answers: yes: {}} // error: questions.d.when: unknown name
	e: answers: yes: {} // error: duplicate id: "yes" is already declared, once in questions.d.answers
	f: answers: leave: {} // error: duplicate id
	g: answers: pay: cost: glod: 1 // error: questions.g.answers.pay.cost.glod
	h: answers: wait: duration: 5 // error: duration
	i: {layer: "rnu", answers: {up: {}, down: {}}} // error: did you mean "run"
	j: {when: "!j", answers: once: {}} // error: circle
	gold: answers: {left: {}, right: {}} // error: duplicate id
	k: answers: sure: {}
}
upgrades: charm: effects: [{on: "k", add: 1}] // error: is a question
