package bots

// Strategy is how a bot chooses what to buy.
type Strategy uint8

// The strategies.
const (
	// Payback buys what earns its price back soonest, counting the wait for it.
	Payback Strategy = iota
	// Cheapest buys whatever it can afford first.
	Cheapest
	// Random saves for one of the next few things, drawn from the seed.
	Random
)

// Strategies lists the names that designers write, in the order of the constants.
func Strategies() []string { return []string{"payback", "cheapest", "random"} }

func (s Strategy) String() string { return Strategies()[s] }

// Habit is when a bot plays, and whether it clicks.
type Habit uint8

// The habits.
const (
	// Always never leaves.
	Always Habit = iota
	// Visits plays three times a day, and is absent in between.
	Visits
	// Idle never leaves, and clicks only while nothing else would move the game.
	Idle
)

// Habits lists the names that designers write, in the order of the constants.
func Habits() []string { return []string{"always", "visits", "idle"} }

func (h Habit) String() string { return Habits()[h] }

// Persona is one simulated player.
type Persona struct {
	Strategy Strategy
	Habit    Habit
	Seed     uint64
}

func (p Persona) String() string { return p.Strategy.String() + "/" + p.Habit.String() }
