#!/usr/bin/env node
import { main } from '../main.ts'
import { classify } from '../tools/class.ts'

void main(classify)
