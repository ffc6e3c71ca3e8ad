#!/usr/bin/env bats

load common

@test "every function, of some values and of none" {
	gives 'g,v\na,0.1\na,0.2\na,0.6\na,0.1\nb,\n' \
		'csvagg -g g count,count:v,sum:v,mean:v,min:v,max:v,median:v,p90:v,first:v,last:v,distinct:v | sed 1d' \
		'a,4,4,1,0.25,0.1,0.6,0.15,0.48,0.1,0.1,3\nb,1,0,,,,,,,,,0'
	gives 'v\n1\n3\n' 'csvagg -p 3 s=sd:v,psd:v' 's,v_psd\n1.414,1.000'
}

@test "groups sort by value only if all are numbers" {
	gives 'g,v\n10,1\n9,1\n' 'csvagg -g g count' 'g,count\n9,1\n10,1'
	gives 'g,v\n10,1\n9,1\nx,1\n' 'csvagg -g g count' 'g,count\n10,1\n9,1\nx,1'
	fails '' 'csvagg -g g in.csv' 2 'unknown aggregate "in.csv"'
}
